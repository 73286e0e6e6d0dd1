"""Verdicts recomputed from a run's files. Nothing here needs a server."""

from tickproof.evidence.analysis import Analysis, analyse
from tickproof.evidence.checks import Check, Ref, Status, verdict_of
from tickproof.evidence.verification import Verification, verify

__all__ = ["Analysis", "Check", "Ref", "Status", "Verification", "analyse", "verdict_of", "verify"]
