"""Rules as plain functions: one holds if it returns, and says otherwise by raising."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from tickproof.errors import TickproofError
from tickproof.evidence.chain import MALFORMED
from tickproof.evidence.checks import Status

Outcome = Status | Literal["not_applicable"]
Subject = TypeVar("Subject")
Rule = Callable[[Subject], str | None]
"""Its name and docstring are shown to users. It may return a more telling reason than that."""


class Unmet(Exception):
    """Evidence that is there breaks the rule."""


class Missing(Exception):
    """Evidence that the rule needs is not there."""


class NotApplicable(Exception):
    """The rule has no meaning for this engine or fixture. That is neither a skip nor a pass."""


@dataclass(frozen=True)
class Finding:
    """What came of one rule."""

    name: str
    status: Outcome
    reason: str


def require(condition: object, otherwise: str) -> None:
    """Fail the rule unless the condition holds."""
    if not condition:
        raise Unmet(otherwise)


def explain(rule: Callable[..., object]) -> str:
    """Return what a rule demands, on one line."""
    return " ".join((inspect.getdoc(rule) or "").split())


def apply(rule: Rule[Subject], subject: Subject) -> Finding:
    """Judge one rule. Evidence of the wrong shape fails it."""
    name = rule.__name__
    try:
        return Finding(name, "pass", rule(subject) or explain(rule))
    except Unmet as unmet:
        return Finding(name, "fail", str(unmet))
    except (Missing, OSError) as missing:
        return Finding(name, "blocked", str(missing))
    except NotApplicable as why:
        return Finding(name, "not_applicable", str(why))
    except TickproofError as error:
        return Finding(name, "fail", error.message)
    except (*MALFORMED, StopIteration) as error:
        return Finding(name, "fail", f"The evidence is malformed: {error!r}.")


def conclude(findings: Iterable[Finding], passed: str) -> tuple[Status, str]:
    """Give the verdict of several findings, and the first reason for it."""
    counted = [finding for finding in findings if finding.status != "not_applicable"]
    worst_first: tuple[Status, ...] = ("fail", "blocked")
    for status in worst_first:
        for finding in counted:
            if finding.status == status:
                return status, f"{finding.name}: {finding.reason}"
    return ("pass", passed) if counted else ("blocked", "Nothing could be checked.")
