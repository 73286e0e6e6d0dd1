"""Checks written as plain functions. Such a rule passes if it returns, and raises otherwise."""

import inspect
from collections.abc import Callable
from typing import TypeVar

from tickproof.errors import TickproofError
from tickproof.evidence.chain import MALFORMED
from tickproof.evidence.checks import Check

Subject = TypeVar("Subject")
Rule = Callable[[Subject], str | None]
"""Users see its name, and as the reason for a pass what it returns or else its docstring."""


class Unmet(Exception):
    """Evidence that is there breaks the rule."""


class Missing(Exception):
    """Evidence that the rule needs is not there."""


class NotApplicable(Exception):
    """The rule has no meaning for this engine or fixture. That is neither a skip nor a pass."""


def require(condition: object, otherwise: str) -> None:
    """Fail the rule unless the condition holds."""
    if not condition:
        raise Unmet(otherwise)


def explain(rule: Callable[..., object]) -> str:
    """Return what a rule demands, on one line."""
    return " ".join((inspect.getdoc(rule) or "").split())


def apply(rule: Rule[Subject], subject: Subject) -> Check:
    """Judge one rule. Evidence of the wrong shape fails it."""
    name = rule.__name__
    try:
        return Check(name, "pass", rule(subject) or explain(rule))
    except Unmet as unmet:
        return Check(name, "fail", str(unmet))
    except (Missing, OSError) as missing:
        return Check(name, "blocked", str(missing))
    except NotApplicable as why:
        return Check(name, "not_applicable", str(why))
    except TickproofError as error:
        return Check(name, "fail", error.message)
    except (*MALFORMED, StopIteration) as error:
        return Check(name, "fail", f"The evidence is malformed: {error!r}.")
