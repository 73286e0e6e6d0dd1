"""Blocks as lines of text, the shortest way to write a build by hand."""

import math
import re
from dataclasses import dataclass, field
from itertools import product

from tickproof.formats.build import BuiltBlock, BuiltEntity
from tickproof.formats.spec.world import Box, Pos
from tickproof.formats.typed import mistake_in

_NUMBER = r"-?\d{1,8}(?:\.\d{1,17})?"
_LINE = re.compile(
    rf"(?P<numbers>(?:{_NUMBER}[\s,]+)+)(?P<summon>summon\s+)?"
    r"(?P<state>[a-z][a-z0-9_:]*(?:\[[^\]]*\])?)\s*(?P<nbt>\{.*\})?"
)
_MOST_CELLS = 1 << 20
_FIX = "Write `X Y Z STATE`, `X Y Z X Y Z STATE` or `X Y Z summon TYPE`. Any SNBT follows that."


@dataclass
class BlockLines:
    """What some lines place. Of two lines for one cell, the later wins."""

    blocks: dict[Pos, BuiltBlock] = field(default_factory=dict)
    entities: list[BuiltEntity] = field(default_factory=list)
    cleared: list[Box] = field(default_factory=list)
    """The boxes that are filled with air, which also removes their entities."""


def parse_lines(text: str, source: object) -> BlockLines:
    """Read lines such as `0 64 0 8 64 8 stone`. Blank ones, and those after a `#`, are skipped.

    Raises:
        BadInput: A line cannot be read, or there is none. `source` names the text in the error.
    """
    read = BlockLines()
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line and not line.startswith("#") and (problem := _add(read, line)):
            raise mistake_in(source, f"line {number}", problem, _FIX)
    if not (read.blocks or read.entities):
        raise mistake_in(source, "", "it has no block", _FIX)
    return read


def _add(read: BlockLines, line: str) -> str | None:
    """Returns what is wrong with the line, if anything."""
    if (found := _LINE.fullmatch(line)) is None:
        return f"`{line[:60]}` cannot be read"
    numbers = re.findall(_NUMBER, found["numbers"])
    if len(numbers) not in ((3,) if found["summon"] else (3, 6)):
        return f"it has {len(numbers)} numbers"
    if found["summon"]:
        # As in the game's command, a whole x or z means the middle of that cell.
        x, y, z = (
            float(it) + 0.5 * ("." not in it and axis != 1) for axis, it in enumerate(numbers)
        )
        read.entities.append(BuiltEntity(found["state"], (x, y, z), found["nbt"] or "{}"))
        return None
    if any("." in it for it in numbers):
        return "a block's position must be whole numbers"
    ends = zip(map(int, numbers[:3]), map(int, numbers[-3:]), strict=True)
    xs, ys, zs = (range(min(pair), max(pair) + 1) for pair in ends)
    if len(read.blocks) + math.prod(map(len, (xs, ys, zs))) > _MOST_CELLS:
        return f"it makes more than {_MOST_CELLS:,} blocks"
    for pos in product(xs, ys, zs):
        read.blocks.pop(pos, None)  # So that it is placed in its new turn.
        read.blocks[pos] = BuiltBlock(pos, found["state"], found["nbt"])
    if found["state"].removeprefix("minecraft:") == "air":
        read.cleared.append(box := Box((xs[0], ys[0], zs[0]), (xs[-1], ys[-1], zs[-1])))
        read.entities[:] = [it for it in read.entities if not box.holds(it.pos)]
    return None
