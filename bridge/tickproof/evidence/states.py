"""A run's state, tick by tick, as a hash chain that is the same wherever the same things happen.

Wall time, sessions, call ids and sequence numbers are left out. Ticks count from the experiment's
opening keyframe, and entities are numbered as they appear, so that their UUIDs do not matter.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from tickproof.errors import Blocked
from tickproof.formats.canonical import NO_HASH, hash_json
from tickproof.formats.events import Event, read_events
from tickproof.formats.run import RunFolder
from tickproof.formats.spec import Box

_UUID = re.compile(r"(?<=[{,])UUID:\[I;[-\d,]+\]")
_AIR = frozenset({"minecraft:air", "minecraft:cave_air", "minecraft:void_air"})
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
class Tick:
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
        self._state: dict[Key, Any] = {}
        self._before: dict[Key, Any] = {}
        self._regions: list[Box] = []

    def __iter__(self) -> Iterator[Tick]:
        head, start = NO_HASH, None
        for time, events in groupby(self._experiment(), key=lambda event: event.time):
            start = time if start is None else start
            for event in events:
                self._apply(event)
            changes = {
                key: self._state.get(key)
                for key, was in sorted(self._before.items())
                if self._state.get(key) != was
            }
            self._before.clear()
            if changes:
                head = hash_json([head, time - start, list(changes.items())])
                yield Tick(time - start, changes, head)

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

    def _apply(self, event: Event) -> None:
        data = event.data
        followed = self._entity_key(data.get("uuid"), "type") in self._state
        match event.type:
            case "keyframe":
                self._take_keyframe(data)
            case "block_change" if any(region.holds(data["pos"]) for region in self._regions):
                self._change_block(tuple(data["pos"]), data["from"], data["to"])
            case "inventory_change" if "pos" in data:
                self._set(Key("block", tuple(data["pos"]), "items"), data["after"])
            case "inventory_change" if followed:
                self._set(self._entity_key(data["uuid"], "items"), data["after"])
            case "entity_added" if "nbt" in data:
                self._take_entity(data)
            case "entity_sample" | "entity_entered" | "entity_exit":
                self._take_entity(data)
            case "entity_removed" if followed:
                for field in _ENTITY_FIELDS:
                    self._set(self._entity_key(data["uuid"], field), None)
            case "tick_order":
                self._take_order(data["uuids"])

    def _take_keyframe(self, data: dict[str, Any]) -> None:
        regions = data["watch"]["regions"]
        self._regions = [Box(it["corner"], it["opposite"]) for it in regions if it["blocks"]]
        for key in self._state.keys() - {_ORDER}:
            self._set(key, None)
        for block in data["blocks"]:
            for field in ("state", "nbt"):
                self._set(Key("block", tuple(block["pos"]), field), block[field])
        for entity in data["entities"]:
            self._take_entity(entity)
        self._take_order([entity["uuid"] for entity in data["entities"]])

    def _change_block(self, pos: tuple[int, ...], old: str, new: str) -> None:
        self._set(Key("block", pos, "state"), None if new in _AIR else new)
        if old.partition("[")[0] != new.partition("[")[0]:
            for field in ("nbt", "items"):
                self._set(Key("block", pos, field), None)

    def _take_entity(self, data: dict[str, Any]) -> None:
        if data["uuid"] not in self._numbers:
            self._numbers[data["uuid"]] = len(self.uuids)
            self.uuids.append(data["uuid"])
        for field in data.keys() & _ENTITY_FIELDS:
            self._set(self._entity_key(data["uuid"], field), _comparable(field, data[field]))

    def _take_order(self, uuids: list[str]) -> None:
        """Entities that have gone do not make it another order."""
        order = [self._numbers[uuid] for uuid in uuids if uuid in self._numbers]
        present = set(order)
        if order != [number for number in self._state.get(_ORDER, ()) if number in present]:
            self._set(_ORDER, order)

    def _entity_key(self, uuid: str | None, field: str) -> Key:
        return Key("entity", (self._numbers.get(uuid or "", -1),), field)

    def _set(self, key: Key, value: object) -> None:
        self._before.setdefault(key, self._state.get(key))
        if value is None:
            self._state.pop(key, None)
        else:
            self._state[key] = value


def _comparable(field: str, value: Any) -> Any:
    if field in {"pos", "vel"}:  # Saving an entity turns -0.0 into 0.0.
        return [part or 0.0 for part in value]
    return without_uuids(value) if field == "nbt" else value
