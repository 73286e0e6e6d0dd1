"""Small tasks and builds, written as lines."""

import msgspec

from tickproof.formats.block_lines import parse_lines
from tickproof.formats.build import Build
from tickproof.formats.spec.build import BuildTask

FOLLOWS = {"kind": "formulas", "outputs": {"Q": "A"}, "cases": 8}
FLOOR = "0 0 0 7 0 2 stone\n0 1 1 lever[face=floor]\n"
WIRE = FLOOR + "1 1 1 repeater[facing=west]\n2 1 1 redstone_lamp\n"
CLOCK = (
    FLOOR
    + """
    1 1 1 comparator[facing=west,mode=subtract]
    2 1 1 redstone_wire
    3 1 1 redstone_wire
    3 1 2 redstone_wire
    2 1 2 repeater[facing=east,delay=4]
    1 1 2 redstone_wire
    4 1 1 repeater[facing=west]
    5 1 1 redstone_lamp
    """
)
"""Its period is 20."""


def task(behaviour=None, **keys):
    spec = {"size": [8, 4, 4], "inputs": {"A": None}, "outputs": {"Q": None}}
    return msgspec.convert(spec | {"behaviour": behaviour or FOLLOWS} | keys, BuildTask)


def build(text, **outputs):
    """With the lever A at 0 1 1, and by default the last lamp as Q."""
    lines = parse_lines(text, "the test")
    lamps = [pos for pos, it in lines.blocks.items() if "redstone_lamp" in it.state]
    outputs = outputs or ({"Q": lamps[-1]} if lamps else {})
    return Build([*lines.blocks.values()], {"A": (0, 1, 1)}, outputs, lines.entities)
