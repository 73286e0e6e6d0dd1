"""What the replay draws: for each block and entity, its states by the timeline's clock."""

import math
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from tickproof.errors import TickproofError
from tickproof.evidence.chain import MALFORMED
from tickproof.evidence.world import Pos, WorldState
from tickproof.formats import game_data
from tickproof.formats.block_states import block_id
from tickproof.formats.events import Event
from tickproof.formats.typed import namespaced
from tickproof.report.contents import EMPTY, Contents, contents_of

_MOST_BLOCKS = 100_000
_EXTEND = 0
"""The action of a piston's block event; the others retract."""
_CARRIED_BLOCK = re.compile(r'BlockState"?:\{"?Name"?:"([^"]+)"')
_CUSTOM_NAME = re.compile(r'^\{(?:[^{}]*,)?CustomName:"([^"\\]+)"')


class Scene:
    """Follows the watched regions from the first keyframe on."""

    def __init__(self, pins: Collection[Pos] = ()) -> None:
        """`pins` are followed however many blocks there are."""
        self._pins = pins
        self._world = WorldState()
        self._opening: dict[str, Any] | None = None
        self._palette: dict[str, int] = {}
        self._contents: dict[Contents, int] = {EMPTY: 0}
        self._blocks: dict[Pos, dict[str, Any]] = {}
        self._entities: dict[str, dict[str, Any]] = {}
        self._piston: Event | None = None
        self._cut_short = False

    def add(self, event: Event, clock: int) -> None:
        """Take the next event. One that makes no sense is left undrawn."""
        with suppress(TickproofError, *MALFORMED):
            if event.type == "keyframe":
                self._opening = self._opening or _opening(event, clock)
            elif event.type == "block_event":
                self._piston = event
            # An event with `at` was logged after the tick in which it happened.
            if self._opening is not None and "at" not in event.data:
                self._draw(event, clock)

    def to_json(self) -> dict[str, Any] | None:
        """Return the tracks; None if the run has no keyframe.

        A block's track repeats (clock, state, slide): slide is 1 or -1 while a piston moves it
        with or against its facing. An entity's repeats (clock, x, y, z), with nulls when gone.
        Either may have `held`, which repeats (clock, place in `contents`).
        """
        return self._opening and {
            **self._opening,
            "palette": [_look(state) for state in self._palette],
            "contents": list(self._contents),
            "blocks": list(self._blocks.values()),
            "entities": list(self._entities.values()),
            "cutShort": self._cut_short,
        }

    def _draw(self, event: Event, clock: int) -> None:
        for each in self._world.apply(event):
            if not isinstance(each, str):
                self._set_block(each, clock, self._slide(event))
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

    def _set_block(self, pos: Pos, clock: int, slide: int) -> None:
        if len(self._blocks) >= _MOST_BLOCKS and pos not in self._blocks and pos not in self._pins:
            self._cut_short = True
            return
        state = self._world.state_at(pos).removeprefix("minecraft:")
        shade = self._palette.setdefault(state, len(self._palette))
        x, y, z = map(int, pos)
        block = self._blocks.setdefault(pos, {"pos": (x, y, z), "track": []})
        if block["track"][-2:] != [shade, slide]:
            block["track"] += [clock, shade, slide]
        self._fill(block, contents_of(block_id(state), self._world.blocks.get(pos, {})), clock)

    def _move(self, data: dict[str, Any], clock: int) -> None:
        point, uuid = _point(data["pos"]), data["uuid"]
        kind = data["type"].removeprefix("minecraft:")
        if uuid not in self._entities:
            size = game_data.entity_size(data["type"])
            self._entities[uuid] = {"uuid": uuid, "type": kind, "size": size, "track": []}
        entity = self._entities[uuid]
        if carried := _CARRIED_BLOCK.search(data.get("nbt") or ""):
            entity["block"] = _look(carried[1].removeprefix("minecraft:"))
        if named := _CUSTOM_NAME.search(data.get("nbt") or ""):
            entity["name"] = named[1]
        if entity["track"][-4:-3] == [clock]:
            del entity["track"][-4:]
        entity["track"] += [clock, *point]
        self._fill(entity, contents_of(kind, data), clock)

    def _fill(self, holder: dict[str, Any], contents: Contents, clock: int) -> None:
        place = self._contents.setdefault(contents, len(self._contents))
        if place != holder.get("held", [0])[-1]:
            holder.setdefault("held", []).extend((clock, place))


def _look(state: str) -> dict[str, Any]:
    """A state, with its colour on a map and its outline from the game data."""
    name, bracket, properties = state.partition("[")
    whole = f"{namespaced(name)}{bracket}{properties}"
    colour, _ = game_data.appearance(whole)
    return {"text": state, "colour": colour, "outline": game_data.outline(whole)}


def _opening(keyframe: Event, clock: int) -> dict[str, Any]:
    operators = keyframe.data["operators"]
    placed = [{"name": operator["name"], "pos": _point(operator["pos"])} for operator in operators]
    return {"start": clock, "operators": placed}


def _point(pos: list[float]) -> list[float]:
    x, y, z = (round(value, 3) for value in pos)
    if not math.isfinite(x + y + z):
        raise ValueError("the position is not finite")
    return [x, y, z]
