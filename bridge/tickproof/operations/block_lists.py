"""Shortens a result of `blocks`: by leaving some out, and by merging those that are alike."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import product
from typing import Any

from tickproof.formats.block_states import block_id, properties, short
from tickproof.operations.display import Document

Cell = tuple[int, ...]
Row = list[Any]


def matches(state: str, pattern: str) -> bool:
    """Whether a state is like `stone`, `*rail` or `hopper[facing=west]`.

    The name is compared whole, so `stone` is no redstone. Properties that are not given may differ.
    """
    pattern = pattern.replace(" ", "").lower()
    is_named = fnmatchcase(short(block_id(state)), short(block_id(pattern)) or "*")
    return is_named and set(properties(pattern)) <= set(properties(state))


def filtered(listed: Document, only: Sequence[str], without: Sequence[str]) -> Document:
    """Return a result with the blocks that the patterns choose, and a palette of just those."""
    kept = [
        index
        for index, state in enumerate(listed["palette"])
        if (not only or any(matches(state, pattern) for pattern in only))
        and not any(matches(state, pattern) for pattern in without)
    ]
    renumbered = {old: new for new, old in enumerate(kept)}
    rows = [
        [x, y, z, renumbered[index], *nbt]
        for x, y, z, index, *nbt in listed["blocks"]
        if index in renumbered
    ]
    return {**listed, "palette": [listed["palette"][index] for index in kept], "blocks": rows}


def merged(rows: Sequence[Row]) -> Iterator[Row]:
    """Give boxes that are full of one block: both corners, the palette index and any SNBT.

    Each block is in exactly one box.
    """
    left: dict[Cell, Row] = {tuple(row[:3]): row[3:] for row in rows}
    for corner in list(left):
        if corner in left:
            block, spans = left[corner], _largest_box(corner, left)
            for cell in product(*spans):
                del left[cell]
            yield [*corner, *(span[-1] for span in spans), *block]


def _largest_box(corner: Cell, left: dict[Cell, Row]) -> list[range]:
    """Grow from a corner along z, then x, then y, as long as each new layer is the same block."""
    spans = [range(at, at + 1) for at in corner]
    for axis in (2, 0, 1):
        while True:
            layer = [[span.stop] if each == axis else span for each, span in enumerate(spans)]
            if any(left.get(cell) != left[corner] for cell in product(*layer)):
                break
            spans[axis] = range(corner[axis], spans[axis].stop + 1)
    return spans
