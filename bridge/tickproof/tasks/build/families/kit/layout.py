"""Circuits written as text, one layer at a time.

In a layer, x runs along a line and z down the lines. Spaces separate the cells:

    .   nothing            +   dust               #   stone            R   redstone block
    !A  the lever A        *Q  the lamp Q         O   copper bulb      =   glass
    1>  a repeater with the delay 1 (up to 4)     c>  a subtracting comparator
    t>  a torch on the side of a block            p>  a sticky piston

An arrow, one of `> < v ^`, shows where a part points.
"""

import math

from tickproof.formats.build import Build, BuiltBlock
from tickproof.formats.spec import Pos

_PLAIN = {
    "+": "redstone_wire",
    "#": "stone",
    "=": "glass",
    "R": "redstone_block",
    "O": "waxed_copper_bulb",
}
_AHEAD = {">": "east", "<": "west", "v": "south", "^": "north"}
_BEHIND = {">": "west", "<": "east", "v": "north", "^": "south"}
_NEEDS_SUPPORT = "+!c1234"


class Layout:
    """Blocks and pins at any positions. `build` moves them into the plot's corner."""

    def __init__(self) -> None:
        self._states: dict[Pos, str] = {}
        self._inputs: dict[str, Pos] = {}
        self._outputs: dict[str, Pos] = {}

    def put(self, pos: Pos, cell: str, *properties: str) -> None:
        """Set one cell, with any further properties. A part with no support gets glass."""
        x, y, z = pos
        name, *own = _block(cell)
        listed = ",".join([*own, *properties])
        self._states[pos] = f"{name}[{listed}]" if listed else name
        if cell[0] in _NEEDS_SUPPORT:
            self._states.setdefault((x, y - 1, z), "glass")
        if cell[0] in "!*":
            (self._inputs if cell[0] == "!" else self._outputs)[cell[1:]] = pos

    def layer(self, text: str, at: Pos = (0, 0, 0)) -> "Layout":
        """Add a layer whose first cell is at this position, and return the layout."""
        for z, line in enumerate(text.strip().splitlines(), at[2]):
            for x, cell in enumerate(line.split(), at[0]):
                if cell != ".":
                    self.put((x, at[1], z), cell)
        return self

    @property
    def volume(self) -> int:
        """That of the box around the blocks."""
        return math.prod(max(axis) - min(axis) + 1 for axis in zip(*self._states, strict=True))

    def build(self) -> Build:
        """Return it as a build, to be pasted so that the game joins the dust."""
        left, bottom, back = (min(axis) for axis in zip(*self._states, strict=True))

        def moved(pos: Pos) -> Pos:
            return pos[0] - left, pos[1] - bottom, pos[2] - back

        return Build(
            [BuiltBlock(moved(pos), state) for pos, state in sorted(self._states.items())],
            {name: moved(pos) for name, pos in self._inputs.items()},
            {name: moved(pos) for name, pos in self._outputs.items()},
            placement="paste",
        )


def _block(cell: str) -> list[str]:
    """A block's name, and then its properties."""
    kind, arrow = cell[0], cell[1:]
    match kind:
        case "!":
            return ["lever", "face=floor"]
        case "*":
            return ["redstone_lamp"]
        case "1" | "2" | "3" | "4":
            return ["repeater", f"delay={kind}", f"facing={_BEHIND[arrow]}"]
        case "c":
            return ["comparator", "mode=subtract", f"facing={_BEHIND[arrow]}"]
        case "t":
            return ["redstone_wall_torch", f"facing={_AHEAD[arrow]}"]
        case "p":
            return ["sticky_piston", f"facing={_AHEAD[arrow]}"]
    return [_PLAIN[cell]]
