"""The game's receipt for a call."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Receipt:
    """Where a call lies in the audit log, and the state of the world at its end."""

    call: str
    """The call's id."""
    engine: str
    instance: str
    """The server's id, which outlasts restarts."""
    session: str
    """The id of this start of the server."""
    time: int
    """Game time, in ticks."""
    revision: int
    """A counter that rises whenever the world may have changed; see `expect_revision`."""
    first_seq: int
    """The `seq` of the call's `call` event; 0 with the audit off."""
    last_seq: int
    """The `seq` of the call's `result` event; 0 with the audit off."""
    head: str | None
    """The SHA-256 of the `result` event's line; None with the audit off."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Read a receipt as the server sends it. A missing field raises KeyError."""
        return cls(
            call=str(data["call"]),
            engine=data["engine"],
            instance=data["instance"],
            session=data["session"],
            time=data["time"],
            revision=data["revision"],
            first_seq=data["first_seq"],
            last_seq=data["last_seq"],
            head=data["head"],
        )

    def to_json(self) -> dict[str, Any]:
        """Return the receipt as the server sent it."""
        return dict(vars(self))
