"""What the replay draws: for each block and entity, its states by the timeline's clock."""

import math
import re
from contextlib import suppress
from typing import Any

from tickproof.evidence.chain import MALFORMED
from tickproof.evidence.world import Pos, WorldState
from tickproof.formats.events import Event

_MOST_BLOCKS = 20_000
_EXTEND = 0
"""The action of a piston's block event; the others retract."""
_CARRIED_BLOCK = re.compile(r'BlockState"?:\{"?Name"?:"([^"]+)"')


class Scene:
    """Follows the watched regions from the first keyframe on."""

    def __init__(self) -> None:
        self._world = WorldState()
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
                self._opening = self._opening or _opening(event, clock)
            elif event.type == "block_event":
                self._piston = event
            elif event.type == "inventory_change":
                return
            # An event with `at` was logged after the tick in which it happened.
            if self._opening is not None and "at" not in event.data:
                self._draw(event, clock)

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

    def _draw(self, event: Event, clock: int) -> None:
        for each in self._world.apply(event):
            if not isinstance(each, str):
                self._set_block(each, self._world.state_at(each), clock, self._slide(event))
            elif entity := self._world.entities.get(each):
                self._move(entity, clock)
            elif each in self._entities:
                self._entities[each]["track"] += [clock, None, None, None]

    def _slide(self, change: Event) -> int:
        piston = self._piston
        if piston is None or "moving_piston" not in change.data.get("to", ""):
            return 0
        if change.data["pos"] == piston.data["pos"]:
            return 0
        return 1 if piston.data["action"] == _EXTEND else -1

    def _set_block(self, pos: Pos, state: str, clock: int, slide: int) -> None:
        if pos not in self._blocks and len(self._blocks) >= _MOST_BLOCKS:
            self._cut_short = True
            return
        shade = self._palette.setdefault(state.removeprefix("minecraft:"), len(self._palette))
        self._blocks.setdefault(tuple(map(int, pos)), []).extend((clock, shade, slide))

    def _move(self, data: dict[str, Any], clock: int) -> None:
        point = _point(data["pos"])
        kind = data["type"].removeprefix("minecraft:")
        entity = self._entities.setdefault(
            data["uuid"], {"uuid": data["uuid"], "type": kind, "track": []}
        )
        if carried := _CARRIED_BLOCK.search(data.get("nbt") or ""):
            entity["block"] = carried[1].removeprefix("minecraft:")
        if entity["track"][-4:-3] == [clock]:
            del entity["track"][-4:]
        entity["track"] += [clock, *point]


def _opening(keyframe: Event, clock: int) -> dict[str, Any]:
    operators = keyframe.data["operators"]
    placed = [{"name": operator["name"], "pos": _point(operator["pos"])} for operator in operators]
    return {"start": clock, "operators": placed}


def _point(pos: list[float]) -> list[float]:
    x, y, z = (round(value, 3) for value in pos)
    if not math.isfinite(x + y + z):
        raise ValueError("the position is not finite")
    return [x, y, z]
