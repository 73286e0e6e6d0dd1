"""Write examples/adder.schem: two numbers of 3 bits on levers, and their sum on lamps.

It adds signal strengths. A line of comparators runs east and starts at 14. Each lever that is off
takes its bit's weight away, which leaves the sum. Then each bit of the sum, from the highest down,
lights its lamp and is taken away if the line is still that strong. A composter gives each weight.
"""

from collections.abc import Iterator
from pathlib import Path

import tickproof
from tickproof import nbt
from tickproof.structures.versions import CURRENT
from tickproof.structures.writing import encode_structure

FILE = Path(__file__).resolve().parents[1] / "examples/adder.schem"

Part = tuple[int, int, str]
"""The x, z and state of a block. The line runs along z = 0."""

# A comparator or repeater faces its input.
_PASS_EAST, _PASS_NORTH = "comparator[facing=west]", "comparator[facing=south]"
_MINUS_EAST = "comparator[facing=west,mode=subtract]"
_MINUS_NORTH = "comparator[facing=south,mode=subtract]"
_LINE = 3


def _sign(text: str, rotation: int) -> str:
    return f'oak_sign[rotation={rotation}]{{front_text:{{messages:["","{text}","",""]}}}}'


def _take_away(x: int, weight: int) -> Iterator[Part]:
    yield from ((x, 0, _MINUS_EAST), (x, 1, _MINUS_NORTH), (x, 2, f"composter[level={weight}]"))


def _input(x: int, name: str, bit: int) -> Iterator[Part]:
    yield from ((x, 0, _PASS_EAST), (x, 1, "lever[face=floor]"), (x, 2, _sign(f"{name}{bit}", 0)))
    yield from ((x + 1, 0, _PASS_EAST), (x + 1, 1, "repeater[facing=west]"))
    yield from _take_away(x + 2, 1 << bit)


def _output(x: int, bit: int) -> Iterator[Part]:
    weight = f"composter[level={1 << bit}]"
    yield from ((x, 0, _PASS_EAST), (x + 1, 0, "redstone_wire"), (x + 2, 0, _PASS_EAST))
    yield from ((x - 1, -1, weight), (x, -1, _PASS_EAST), (x + 1, -1, _PASS_NORTH))
    yield from ((x + 1, -2, "redstone_lamp"), (x + 1, -3, _sign(f"SUM{bit}", 8)))
    if bit:
        yield from ((x, 1, weight), (x + 1, 1, _MINUS_EAST), (x + 2, 1, "repeater[facing=west]"))
        yield from _take_away(x + 3, 1 << bit)


def _parts() -> Iterator[Part]:
    yield from ((0, 0, "redstone_block"), *_take_away(1, 1))
    for bit in range(3):
        yield from (*_input(2 + 3 * bit, "A", bit), *_input(11 + 3 * bit, "B", bit))
    for bit in range(4):
        yield from _output(32 - 4 * bit, bit)


def adder() -> nbt.Structure:
    """Build the adder in a lab, and read it back once it has come to rest."""
    # The sources of power come last, so that they update what reads them.
    parts = sorted(_parts(), key=lambda part: part[2].startswith(("composter", "redstone_block")))
    size = max(x for x, _, _ in parts) + 1, 2, max(z for _, z, _ in parts) + _LINE + 1
    far = [length - 1 for length in size]
    with tickproof.lab(audit=False) as lab:
        lab.load((0, 0, 0), far)
        lab.cmd(f"fill 0 0 0 {far[0]} 0 {far[2]} smooth_stone")
        lab.batch(("cmd", {"command": f"setblock {x} 1 {z + _LINE} {it}"}) for x, z, it in parts)
        lab.step(200)
        found = lab.call("blocks", corner=(0, 0, 0), opposite=far, nbt=True)
    blocks = [
        nbt.Block((x, y, z), found["palette"][index], *map(nbt.parse_compound, data))
        for x, y, z, index, *data in found["blocks"]
    ]
    return nbt.Structure(size=size, blocks=tuple(blocks), entities=(), data_version=CURRENT)


if __name__ == "__main__":
    FILE.write_bytes(encode_structure(adder(), FILE))
