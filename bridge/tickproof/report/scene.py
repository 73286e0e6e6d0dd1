"""What the replay draws: for each block and entity, its states by the timeline's clock."""

import math
import re
from contextlib import suppress
from typing import Any

from tickproof.evidence.chain import MALFORMED
from tickproof.formats.events import Event

_MOST_BLOCKS = 20_000
_AIR = "minecraft:air"
_EXTEND = 0
"""The action of a piston's block event; the others retract."""
_CARRIED_BLOCK = re.compile(r'BlockState"?:\{"?Name"?:"([^"]+)"')
_MOVES = frozenset({"entity_entered", "entity_exit", "entity_sample"})

Pos = tuple[int, ...]


class Scene:
    """Follows the watched regions from the first keyframe on."""

    def __init__(self) -> None:
        self._opening: dict[str, Any] | None = None
        self._palette: dict[str, int] = {}
        self._blocks: dict[Pos, list[int]] = {}
        self._entities: dict[str, dict[str, Any]] = {}
        self._piston: Event | None = None
        self._cut_short = False

    def add(self, event: Event, clock: int) -> None:
        """Take the next event. One that makes no sense is left undrawn."""
        with suppress(*MALFORMED):
            if event.type == "keyframe":
                self._take_keyframe(event.data, clock)
            elif self._opening is not None:
                self._take_change(event, clock)

    def to_json(self) -> dict[str, Any] | None:
        """Return the tracks; None if the run has no keyframe.

        A block's track repeats (clock, state, slide): slide is 1 or -1 while a piston moves it
        with or against its facing. An entity's repeats (clock, x, y, z), with nulls when gone.
        """
        return self._opening and {
            **self._opening,
            "palette": list(self._palette),
            "blocks": [{"pos": pos, "track": track} for pos, track in self._blocks.items()],
            "entities": list(self._entities.values()),
            "cutShort": self._cut_short,
        }

    def _take_keyframe(self, data: dict[str, Any], clock: int) -> None:
        self._opening = self._opening or {
            "start": clock,
            "operators": [
                {"name": operator["name"], "pos": _point(operator["pos"])}
                for operator in data["operators"]
            ],
        }
        states = {tuple(block["pos"]): block["state"] for block in data["blocks"]}
        for pos, state in (dict.fromkeys(self._blocks, _AIR) | states).items():
            self._set_block(pos, state, clock)
        for uuid in self._entities.keys() - {entity["uuid"] for entity in data["entities"]}:
            self._remove(uuid, clock)
        for entity in data["entities"]:
            self._move(entity, entity["pos"], clock)

    def _take_change(self, event: Event, clock: int) -> None:
        data = event.data
        if event.type == "block_event":
            self._piston = event
        elif event.type == "block_change" and "at" not in data:
            self._set_block(tuple(data["pos"]), data["to"], clock, self._slide(event))
        elif event.type in _MOVES or (event.type == "entity_added" and "nbt" in data):
            self._move(data, data["pos"], clock)
        elif event.type == "entity_teleported":
            self._move(data, data["to"], clock)
        elif event.type == "entity_removed":
            self._remove(data["uuid"], clock)

    def _slide(self, change: Event) -> int:
        piston = self._piston
        if piston is None or "moving_piston" not in change.data["to"]:
            return 0
        if change.data["pos"] == piston.data["pos"]:
            return 0
        return 1 if piston.data["action"] == _EXTEND else -1

    def _set_block(self, pos: Pos, state: str, clock: int, slide: int = 0) -> None:
        if pos not in self._blocks and len(self._blocks) >= _MOST_BLOCKS:
            self._cut_short = True
            return
        shade = self._palette.setdefault(state.removeprefix("minecraft:"), len(self._palette))
        self._blocks.setdefault(tuple(map(int, pos)), []).extend((clock, shade, slide))

    def _move(self, data: dict[str, Any], pos: list[float], clock: int) -> None:
        point = _point(pos)
        kind = data["type"].removeprefix("minecraft:")
        entity = self._entities.setdefault(
            data["uuid"], {"uuid": data["uuid"], "type": kind, "track": []}
        )
        if carried := _CARRIED_BLOCK.search(data.get("nbt", "")):
            entity["block"] = carried[1].removeprefix("minecraft:")
        if entity["track"][-4:-3] == [clock]:
            del entity["track"][-4:]
        entity["track"] += [clock, *point]

    def _remove(self, uuid: str, clock: int) -> None:
        if uuid in self._entities:
            self._entities[uuid]["track"] += [clock, None, None, None]


def _point(pos: list[float]) -> list[float]:
    x, y, z = (round(value, 3) for value in pos)
    if not math.isfinite(x + y + z):
        raise ValueError("the position is not finite")
    return [x, y, z]
