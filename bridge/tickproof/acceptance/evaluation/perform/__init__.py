"""An audited agent run: preflight, a sealed challenge, the agent's session and its result."""

from tickproof.acceptance.evaluation.perform.request import Request
from tickproof.acceptance.evaluation.perform.running import evaluate

__all__ = ["Request", "evaluate"]
