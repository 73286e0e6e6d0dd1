"""Machines that must stand at certain places in a plot, which the seed mirrors and turns."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from tickproof.formats.block_states import block_id
from tickproof.formats.build import Build, BuiltBlock
from tickproof.formats.spec import Pos
from tickproof.formats.spec.world import Box
from tickproof.tasks.build.families import Drawn
from tickproof.tasks.build.families.kit.layout import Layout

_STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
_SIDES = {step: side for side, step in _STEPS.items()}
_JOINS_DUST = {"redstone_wire", "lever", "comparator", "redstone_wall_torch"}
_ROOM = 1.2


@dataclass(frozen=True)
class View:
    """Where a design lies in its plot. `low` and `high` are the plot's corners in the design."""

    low: Pos
    high: Pos
    mirror_x: bool
    mirror_z: bool
    swap: bool
    """Whether x and z change places, after any mirroring."""

    @property
    def size(self) -> Pos:
        """The plot's."""
        x, y, z = (high - low + 1 for low, high in zip(self.low, self.high, strict=True))
        return (z, y, x) if self.swap else (x, y, z)

    def pos(self, pos: Pos) -> Pos:
        """Return where a cell of the design is in the plot."""
        x = self.high[0] - pos[0] if self.mirror_x else pos[0] - self.low[0]
        z = self.high[2] - pos[2] if self.mirror_z else pos[2] - self.low[2]
        return (z, pos[1] - self.low[1], x) if self.swap else (x, pos[1] - self.low[1], z)

    def box(self, corner: Pos, opposite: Pos) -> Box:
        """Return where a box of the design is in the plot."""
        x, y, z = map(sorted, zip(self.pos(corner), self.pos(opposite), strict=True))
        return Box((x[0], y[0], z[0]), (x[1], y[1], z[1]))

    def state(self, state: str) -> str:
        """Return a state of the design as it faces in the plot."""
        turned = re.sub("|".join(_STEPS), lambda found: self._side(found[0]), state)
        # A rail's shape names its two ends in a fixed order.
        order = list(_STEPS).index
        return re.sub(
            r"(?<=shape=)\w+", lambda it: "_".join(sorted(it[0].split("_"), key=order)), turned
        )

    def _side(self, side: str) -> str:
        x, z = _STEPS[side]
        x, z = -x if self.mirror_x else x, -z if self.mirror_z else z
        return _SIDES[(z, x) if self.swap else (x, z)]


class Site(Layout):
    """A layout that may have any block, and is placed without updates so that no observer fires."""

    def block(self, state: str, *cells: Pos) -> None:
        """Set these cells to a state as it is at rest."""
        self._states.update(dict.fromkeys(cells, state))

    def dust(self, cells: Iterable[Pos]) -> None:
        """Put dust into these cells."""
        for pos in cells:
            self.put(pos, "+")

    def seen(self, view: View) -> Build:
        """Return it as a build in the plot."""
        joined = {
            pos: _dust(self._states, pos) if state == "redstone_wire" else state
            for pos, state in sorted(self._states.items())
        }
        blocks = [BuiltBlock(view.pos(pos), view.state(state)) for pos, state in joined.items()]
        inputs = {name: view.pos(pos) for name, pos in self._inputs.items()}
        return Build(blocks, inputs, placement="silent")


def capped(drawn: Drawn, ticks: int, reached: Iterable[Pos] = ()) -> Drawn:
    """Return the task with caps a fifth over its solution's volume and over these ticks.

    `reached` has the cells of the plot into which the solution moves blocks.
    """
    cells = [*(block.pos for block in drawn.solution.blocks), *reached]
    volume = math.prod(max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True))
    caps = {"max_volume": math.ceil(volume * _ROOM), "max_ticks": math.ceil(ticks * _ROOM)}
    return Drawn(replace(drawn.task, **caps), drawn.solution)


def _dust(states: Mapping[Pos, str], pos: Pos) -> str:
    """The shape that the game would give dust here, among the blocks that our designs use."""

    def joins(side: str) -> str:
        step_x, step_z = _STEPS[side]
        x, y, z = pos[0] + step_x, pos[1], pos[2] + step_z
        beside, above, below = (states.get((x, y + up, z), "air") for up in (0, 1, -1))
        in_line = side in beside or _SIDES[-step_x, -step_z] in beside
        if above == "redstone_wire" and states.get((pos[0], y + 1, pos[2])) != "stone":
            return "up"
        if block_id(beside) in _JOINS_DUST or (block_id(beside) == "repeater" and in_line):
            return "side"
        return "side" if below == "redstone_wire" and beside != "stone" else "none"

    ends = {side: joins(side) for side in _STEPS}
    if len(joined := [side for side, end in ends.items() if end != "none"]) == 1:
        x, z = _STEPS[joined[0]]
        ends[_SIDES[-x, -z]] = "side"
    return f"redstone_wire[{','.join(map('='.join, ends.items()))}]"
