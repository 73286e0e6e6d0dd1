"""Whether a run is intact and each effect is explained, from its files alone."""

from tickproof.evidence.analysis import Analysis
from tickproof.evidence.checks import Check, Ref, Status, verdict_of

__all__ = ["Analysis", "Check", "Ref", "Status", "verdict_of"]
