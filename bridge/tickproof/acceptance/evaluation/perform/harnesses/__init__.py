"""The coding agents that `eval` sets up and starts by itself. Each has a module here."""

from tickproof.acceptance.evaluation.perform.harnesses.base import Harness
from tickproof.acceptance.evaluation.perform.harnesses.claude_code import ClaudeCode
from tickproof.acceptance.evaluation.perform.harnesses.codex import Codex
from tickproof.acceptance.evaluation.perform.harnesses.pi import Pi

__all__ = ["HARNESSES", "Harness"]

HARNESSES: dict[str, type[Harness]] = {"codex": Codex, "claude-code": ClaudeCode, "pi": Pi}
