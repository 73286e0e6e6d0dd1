"""The result of a check, whether of a run, a bundle, a preflight or this machine."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

Status = Literal["pass", "fail", "blocked", "skip", "not_applicable"]
"""A verdict is one of the first three. A skip counts as blocked; the last does not count."""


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
    """One question, with its answer."""

    name: str
    status: Status
    reason: str
    refs: tuple[Ref, ...] = ()
    """Where to look in a run, the cause first."""

    def to_json(self) -> dict[str, Any]:
        """Return the check as `verify --json` prints it."""
        return {**vars(self), "refs": [ref.to_json() for ref in self.refs]}

    def without_refs(self) -> dict[str, Any]:
        """Return the check, and those nested in it, as bundles and preflights print them."""
        return asdict(self, dict_factory=lambda pairs: {k: v for k, v in pairs if k != "refs"})
