"""Named checks, and the verdict that follows from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

Status = Literal["pass", "fail", "blocked"]

_MOST_REFS = 20


@dataclass(frozen=True)
class Ref:
    """A place in a run's evidence."""

    file: str
    """Relative to the run's folder, with forward slashes."""
    line: int | None = None
    seq: int | None = None
    """The audit event on that line."""

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"

    def to_json(self) -> dict[str, Any]:
        """Return the fields that are known."""
        return {key: value for key, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class Check:
    """One question about a run, with its answer."""

    name: str
    status: Status
    reason: str
    refs: tuple[Ref, ...] = ()
    """Where to look, the cause first."""

    def to_json(self) -> dict[str, Any]:
        """Return the check as `--json` prints it."""
        return {**vars(self), "refs": [ref.to_json() for ref in self.refs]}


def verdict_of(checks: Iterable[Check]) -> Status:
    """Fail if any check fails; pass only if there are checks and all of them pass."""
    statuses = {check.status for check in checks}
    if "fail" in statuses:
        return "fail"
    return "pass" if statuses == {"pass"} else "blocked"


class Findings:
    """Gathers a check's problems in bounded memory. The first of the worst is its reason."""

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
