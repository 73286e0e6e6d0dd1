"""A run's state, tick by tick, as a hash chain that is the same wherever the same things happen.

Wall time, sessions, call ids and sequence numbers are left out. Ticks count from the experiment's
opening keyframe, and entities are numbered as they appear, so that their UUIDs do not matter.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from tickproof.errors import Blocked
from tickproof.evidence.world import Pos, WorldState
from tickproof.formats.canonical import NO_HASH, hash_json
from tickproof.formats.events import Event, read_events
from tickproof.formats.run import RunFolder

_UUID = re.compile(r"(?<=[{,])UUID:\[I;[-\d,]+\]")
_BLOCK_FIELDS = ("state", "nbt", "items")
_ENTITY_FIELDS = ("type", "pos", "vel", "nbt", "items")


class Key(NamedTuple):
    """One fact of the state."""

    kind: str
    """`block`, `entity` or `tick_order`."""
    which: tuple[int, ...]
    """A block's position, or an entity's number."""
    field: str


_ORDER = Key("tick_order", (), "entities")


@dataclass(frozen=True)
class StateTick:
    """A tick at whose end the state is not what it was before."""

    tick: int
    changes: dict[Key, Any]
    """The new values, with None for what is gone. The first tick has the whole state."""
    sha256: str
    """Of the hash before, the tick and the changes."""


def without_uuids(snbt: str) -> str:
    """Blank the UUIDs of an entity and its riders in canonical SNBT."""
    return _UUID.sub("UUID:[I;]", snbt)


class StateChain:
    """The chain of one run. It is read from the audit log as it is iterated, and not verified."""

    def __init__(self, run_dir: Path) -> None:
        self.uuids: list[str] = []
        """Of the entities that have appeared so far, by number."""
        self._run = RunFolder(run_dir)
        self._numbers: dict[str, int] = {}
        self._world = WorldState()
        self._order: list[int] | None = None
        self._hashed: dict[Key, Any] = {}

    def __iter__(self) -> Iterator[StateTick]:
        head, start = NO_HASH, None
        for time, events in groupby(self._experiment(), key=lambda event: event.time):
            start = time if start is None else start
            touched = {each for event in events for each in self._apply(event)}
            facts = sorted(self._facts(touched))
            changes = {key: value for key, value in facts if self._hashed.get(key) != value}
            self._hashed |= changes
            if changes:
                head = hash_json([head, time - start, list(changes.items())])
                yield StateTick(time - start, changes, head)

    def _experiment(self) -> Iterator[Event]:
        begun = False
        for event in read_events(*self._run.audit_files()):
            begun = begun or event.type == "keyframe"
            if begun and event.phase == "experiment":
                yield event
        if not begun:
            raise Blocked(
                f"The audit log in {self._run.dir} has no keyframe, so its state is unknown.",
                fix="Give a closed run that watched a region in its experiment phase.",
            )

    def _apply(self, event: Event) -> Iterable[Pos | str]:
        order = self._world.order
        touched = self._world.apply(event)
        for each in touched:
            if isinstance(each, str) and each not in self._numbers:
                self._numbers[each] = len(self.uuids)
                self.uuids.append(each)
        if self._world.order is not order:
            self._take_order(self._world.order)
        return touched

    def _take_order(self, uuids: list[str]) -> None:
        """Take a new order, unless it is the last one less the entities that have gone."""
        order = [self._numbers[uuid] for uuid in uuids if uuid in self._numbers]
        present = set(order)
        if order != [number for number in self._order or () if number in present]:
            self._order = order

    def _facts(self, touched: Iterable[Pos | str]) -> Iterator[tuple[Key, Any]]:
        yield _ORDER, self._order
        for each in touched:
            if isinstance(each, str):
                entity, number = self._world.entities.get(each, {}), (self._numbers[each],)
                for field in _ENTITY_FIELDS:
                    yield Key("entity", number, field), _comparable(field, entity.get(field))
            else:
                block = self._world.blocks.get(each, {})
                yield from ((Key("block", each, it), block.get(it)) for it in _BLOCK_FIELDS)


def _comparable(field: str, value: Any) -> Any:
    if value is None:
        return None
    if field in {"pos", "vel"}:  # Saving an entity turns -0.0 into 0.0.
        return [part or 0.0 for part in value]
    return without_uuids(value) if field == "nbt" else value
