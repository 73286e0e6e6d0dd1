"""An audited agent run: preflight, a sealed challenge, the agent's turn and its result."""

from tickproof.harness.evaluation.running import evaluate
from tickproof.harness.evaluation.terms import Request

__all__ = ["Request", "evaluate"]
