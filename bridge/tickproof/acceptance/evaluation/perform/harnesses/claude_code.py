"""Anthropic's Claude Code. This follows its documentation, and has not been run with it."""

from collections.abc import Mapping
from pathlib import Path

from tickproof.acceptance.evaluation.perform.harnesses.base import Harness
from tickproof.acceptance.evaluation.perform.supervisor import OUTPUTS
from tickproof.acceptance.evaluation.perform.workspace import MCP_CONFIG, Workspace

_ALLOWED_TOOLS = ("mcp__tickproof", "Bash", "Read", "Write", "Edit", "Glob", "Grep")


class ClaudeCode(Harness):
    """Claude Code reads the workspace's mcp.json, and prints its transcript."""

    program = "claude"
    package = "@anthropic-ai/claude-code"
    keys = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN")
    base_url = "ANTHROPIC_BASE_URL"

    def arguments(self) -> list[str]:
        return [
            *("--print", "--model", self.model, "--output-format", "stream-json", "--verbose"),
            *(("--effort", self.effort) if self.effort else ()),
            *("--mcp-config", MCP_CONFIG, "--strict-mcp-config", "--allowedTools", *_ALLOWED_TOOLS),
        ]

    def configure(self, workspace: Workspace, _: Mapping[str, str]) -> dict[str, str]:
        return {
            "CLAUDE_CONFIG_DIR": str(workspace.home / ".claude"),
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "MCP_TIMEOUT": "120000",
        }

    def transcript(self, workspace: Workspace) -> Path:
        return workspace.root / OUTPUTS[0]
