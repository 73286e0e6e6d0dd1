"""What a probe read of the world, as core logged it."""

from dataclasses import dataclass
from typing import Any, Self

from tickproof.formats.events import Event

Target = str | tuple[int, ...]
"""An entity's UUID, or a block's position."""


@dataclass(frozen=True)
class Scan:
    """A `probe_scan` event: the first reads of some things since the log last told of them."""

    event: Event
    read: frozenset[Target]
    contents: frozenset[Target]
    """Those whose items or NBT were read."""

    @classmethod
    def of(cls, event: Event) -> Self:
        """Decode an event."""
        contents = frozenset(map(_target, event.data["contents"]))
        return cls(event, contents.union(map(_target, event.data["state"])), contents)


def _target(logged: Any) -> Target:
    return logged if isinstance(logged, str) else tuple(logged)
