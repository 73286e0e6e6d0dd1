"""Runs a block-based GameTest: blocks start it, and power on others decides it."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from tickproof.client.causes import explain_power
from tickproof.errors import BadInput
from tickproof.fixtures.runnable import require_runnable
from tickproof.formats.block_states import block_id
from tickproof.formats.expectations import Signal
from tickproof.formats.spec.world import Pos
from tickproof.nbt import Block, Structure
from tickproof.nbt.box import Box
from tickproof.nbt.structure import shifted
from tickproof.structures.placed import PlacedStructure, block_args
from tickproof.structures.turning import turned, turned_cell
from tickproof.testing.case import Attempt, spelt, unsupported
from tickproof.testing.instances import Instance

_TEST_BLOCK = "minecraft:test_block"
_FIRST_WITH_TEST_BLOCKS = 4304  # The data version of 25w03a.
_TICKS_PER_CALL = 20_000
_OLDER_ROLES = {
    "minecraft:red_terracotta": "start",
    "minecraft:emerald_block": "accept",
    "minecraft:green_wool": "accept",
    "minecraft:lime_wool": "accept",
    "minecraft:red_wool": "fail",
}


class Marker(NamedTuple):
    """A block that starts or decides a test."""

    role: str
    pos: Pos
    """In the file's own coordinates."""
    message: str = ""


class Form(NamedTuple):
    """How a kind of test is started, and how its result is read."""

    starter: str
    """What each start block is replaced with."""
    powered: dict[str, Any]
    """The timeline's condition for a deciding block."""
    first: str
    """The role that counts if both get power in one tick."""


_TEST_BLOCKS = Form(
    f'{_TEST_BLOCK}[mode=start]{{mode:"start",powered:1b}}',
    {"is": [_TEST_BLOCK], "triggered": True},
    "accept",
)
_NOTE_BLOCKS = Form("minecraft:redstone_block", {"is": ["note_block[powered=true]"]}, "fail")


def markers_of(structure: Structure) -> tuple[Form, list[Marker]]:
    """Find the blocks that make a structure a test. One that is no test has none."""
    blocks = [block for block in structure.blocks if block_id(block.state) == _TEST_BLOCK]
    if blocks or (structure.upgraded_from or structure.data_version) >= _FIRST_WITH_TEST_BLOCKS:
        return _TEST_BLOCKS, [_marker(block) for block in blocks]
    # Lithium's tests from before test blocks, which note blocks on coloured blocks decide.
    markers = [
        Marker(role, block.pos if role == "start" else shifted(block.pos, (0, 1, 0)))
        for block in structure.blocks
        if (role := _OLDER_ROLES.get(block.state))
    ]
    notes = {block.pos for block in structure.blocks if "note_block" in block.state}
    roles = {it.role for it in markers if it.role == "start" or it.pos in notes}
    return _NOTE_BLOCKS, markers if {"start", "accept"} <= roles else []


def _marker(block: Block) -> Marker:
    data = block.nbt or {}
    mode = block.state.partition("mode=")[2].rstrip("]") or str(data.get("mode", "start"))
    return Marker(mode, block.pos, str(data.get("message", "")))


@dataclass(frozen=True)
class GameTest:
    """A structure, its settings, and the commands that set its environment up."""

    file: Path
    structure: Structure
    settings: Instance
    environment: list[str]

    def __post_init__(self) -> None:
        roles = {marker.role for marker in markers_of(self.structure)[1]}
        for role in ("start", "accept"):
            if role not in roles:
                raise BadInput(
                    f"{self.file} has no test block in the mode {role}.",
                    fix="A GameTest needs one that starts it, and one that accepts it.",
                )

    @cached_property
    def box(self) -> Box:
        """The structure with its padding, and the barriers around that."""
        size = self.structure.size[:: -1 if self.settings.quarters % 2 else 1]
        last = shifted(self._origin, (size[0] - 1, size[1] - 1, size[2] - 1))
        return Box(self._origin, last).grown(self.settings.padding + 1)

    @property
    def entity_types(self) -> set[str]:
        """Those of the structure."""
        return self._placed.entity_types

    @property
    def notes(self) -> list[str]:
        """What of the file was changed on the way to 26.2."""
        return list(self._placed.report.history())

    def play(self, attempt: Attempt) -> None:
        """Place it, wait, power the start blocks, and run until it is decided or out of time."""
        self._set_up(attempt)
        attempt.begin(self._origin)
        form, markers = markers_of(self.structure)
        steps = [
            {
                "op": "cmd",
                "args": {"command": f"setblock {spelt(self._cell(it))} {form.starter}"},
                "label": f"the start block at {spelt(it.pos)}",
            }
            for it in markers
            if it.role == "start"
        ]
        deciding = {self._cell(it): it for it in markers if it.role in {"accept", "fail"}}
        stop = [{"pos": cell, **form.powered} for cell in deciding]
        powered: list[Marker] = []
        while not powered and (left := self.settings.max_ticks - attempt.tick):
            result = attempt.timeline(steps, stop=stop, ticks=min(left, _TICKS_PER_CALL))
            steps, powered = [], [deciding[tuple(it["pos"])] for it in result["found"]]
        winner = min(powered, key=lambda it: it.role != form.first, default=None)
        self._conclude(attempt, list(deciding.values()), winner)

    def _set_up(self, attempt: Attempt) -> None:
        require_runnable(self._placed.report, attempt.engine, self.file)
        for command in self.environment:
            reply = attempt.client.call("cmd", {"command": command}).value
            if not reply["success"]:
                refusal = " ".join(reply["messages"][:1])
                raise unsupported(f"Its environment needs `{command}`, which is refused: {refusal}")
        if self._cropped_from is None:  # The walls of a cropped file stood further out.
            attempt.client.call("place", block_args(self._barriers()))
        attempt.client.call("place", self._placed.place_args())
        while left := self.settings.setup_ticks - attempt.tick:
            attempt.timeline([], ticks=min(left, _TICKS_PER_CALL))

    def _conclude(self, attempt: Attempt, deciding: list[Marker], winner: Marker | None) -> None:
        accepts = [it for it in deciding if it.role == "accept"]
        if winner is None or winner.role == "fail":
            self._fail(attempt, winner, accepts)
        elif winner:
            accepts = [winner]
        for marker in deciding:
            if marker.role == "fail":
                attempt.expect(self._signal(marker), "no power", 0, attempt.tick)
            elif marker in accepts:
                attempt.expect(self._signal(marker), "power", 0, attempt.tick, attempt.tick)

    def _fail(self, attempt: Attempt, powered: Marker | None, accepts: list[Marker]) -> None:
        marker = powered or accepts[0]
        place = f"the {marker.role} block at {spelt(marker.pos)}"
        if powered:
            values = "no power", f'power ("{marker.message}")' if marker.message else "power"
        else:
            place += f" and {len(accepts) - 1} more" if len(accepts) > 1 else ""
            values = f"power within {self.settings.max_ticks} ticks", "none"
        cause = explain_power(attempt.client, self._cell(marker), attempt.start)
        attempt.fail(self._signal(marker), place, values, cause)

    def _signal(self, marker: Marker) -> Signal:
        return Signal(f"{marker.role} {spelt(marker.pos)}", [self._cell(marker)])

    def _cell(self, marker: Marker) -> Pos:
        cell = turned_cell(marker.pos, self.structure.size, self.settings.quarters)
        return shifted(cell, self._origin)

    def _barriers(self) -> list[dict[str, Any]]:
        (x0, y0, z0), (x1, y1, z1) = self.box.low, self.box.high
        lids = {y0} if self.settings.sky_access else {y0, y1}
        return [
            {"pos": [x, y, z], "state": "minecraft:barrier"}
            for x, y, z in product(range(x0, x1 + 1), range(y0, y1 + 1), range(z0, z1 + 1))
            if x in {x0, x1} or z in {z0, z1} or y in lids
        ]

    @cached_property
    def _placed(self) -> PlacedStructure:
        return PlacedStructure.of(turned(self.structure, self.settings.quarters), self._origin)

    @property
    def _origin(self) -> Pos:
        return self._cropped_from or (0, 0, 0)

    @cached_property
    def _cropped_from(self) -> Pos | None:
        """Where Nucleation's converter cropped it. Dust's update order depends on the place."""
        with suppress(KeyError, TypeError, ValueError, AttributeError):
            spec = json.loads(self.structure.root["NucleationTest"]["Spec"])
            x, y, z = map(int, spec.get("origin", (0, 0, 0)))
            return x, y, z
        return None
