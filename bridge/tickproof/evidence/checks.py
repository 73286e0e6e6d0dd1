"""Building checks, and the verdict that follows from several."""

from collections.abc import Iterable, Sequence

from tickproof.formats.check import Check, Ref, Status

__all__ = ["Check", "CheckBuilder", "Ref", "Status", "conclude", "counted", "verdict_of"]

_MOST_REFS = 20


def verdict_of(checks: Iterable[Check]) -> Status:
    """Fail if any check fails; pass only if some checks apply and all of those pass."""
    statuses = {check.status for check in checks} - {"not_applicable"}
    if "fail" in statuses:
        return "fail"
    return "pass" if statuses == {"pass"} else "blocked"


def conclude(checks: Sequence[Check], passed: str) -> tuple[Status, str]:
    """Return the verdict of several checks, with `passed` or the first reason against a pass."""
    verdict = verdict_of(checks)
    reasons = (f"{it.name}: {it.reason}" for it in checks if it.status == verdict)
    return verdict, passed if verdict == "pass" else next(reasons, "Nothing could be checked.")


class CheckBuilder:
    """Gathers a check's problems in bounded memory.

    The check's reason is the first failure or, if there is none, the first missing evidence.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._status: Status = "pass"
        self._reason = ""
        self._refs: list[Ref] = []
        self._count = 0

    def fail(self, reason: str, *refs: Ref) -> None:
        """Note evidence that breaks a rule."""
        self._note("fail", reason, refs)

    def block(self, reason: str, *refs: Ref) -> None:
        """Note that evidence is missing."""
        if self._status != "fail":
            self._note("blocked", reason, refs)

    def check(self, passed: str, *refs: Ref) -> Check:
        """Conclude, with the reason and the places to give if nothing was noted."""
        if self._status == "pass":
            return Check(self._name, "pass", passed, refs[:_MOST_REFS])
        more = f" And {self._count - 1:,} more." if self._count > 1 else ""
        return Check(self._name, self._status, self._reason + more, tuple(self._refs))

    def _note(self, status: Status, reason: str, refs: Iterable[Ref]) -> None:
        if status != self._status:
            self._status, self._reason, self._refs, self._count = status, reason, [], 0
        self._count += 1
        for ref in refs:
            if len(self._refs) < _MOST_REFS and ref not in self._refs:
                self._refs.append(ref)


def counted(count: int, noun: str) -> str:
    """Put a number before a noun with a regular plural."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
