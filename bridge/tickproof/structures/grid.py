"""Schematics store a palette index for every cell of a box, in the order of y, z and x."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat

import numpy as np
from nbtlib.tag import Compound, String

from tickproof.formats.block_states import AIR, block_id
from tickproof.formats.game_data import block_entity_type
from tickproof.nbt.packing import Indices, check_indices
from tickproof.nbt.structure import MAX_BLOCKS, Block, Position, Structure
from tickproof.nbt.tags import NbtError

EMPTY = AIR | {"minecraft:structure_void"}
"""The states that stand for no block."""

MAX_CELLS = 64_000_000


def cell_count(size: Position) -> int:
    """Return the number of cells in a box, and refuse one too large to hold in memory."""
    cells = math.prod(size)
    if cells > MAX_CELLS:
        message = f"A size of {list(size)} is {cells:,} cells, and the most is {MAX_CELLS:,}"
        raise NbtError(message, fix="Save a smaller part of the build.")
    return cells


def check_block_count(count: int) -> None:
    """Refuse more blocks than one structure may hold."""
    if count > MAX_BLOCKS:
        message = f"It holds more than {MAX_BLOCKS:,} blocks"
        raise NbtError(message, fix="Save a smaller part of the build.")


def blocks_of(
    indices: Indices,
    palette: Sequence[str],
    size: Position,
    block_entities: Mapping[Position, Compound],
    corner: Position = (0, 0, 0),
) -> list[Block]:
    """Return the blocks other than air, moved so that the grid's first cell is at `corner`.

    `block_entities` are found by their position after that move.
    """
    if not len(indices):
        return []
    check_indices(indices, len(palette))
    cells = np.flatnonzero(np.array([state not in EMPTY for state in palette])[indices])
    check_block_count(len(cells))
    y, z, x = np.unravel_index(cells, (size[1], size[2], size[0]))
    axes = ((axis + start).tolist() for axis, start in zip((x, y, z), corner, strict=True))
    positions = list(zip(*axes, strict=True))
    states = np.array(palette, object)[indices[cells]].tolist()
    rows = zip(positions, states, map(block_entities.get, positions), strict=True)
    # This skips Block's own constructor, which would take most of a large file's time.
    return list(map(tuple.__new__, repeat(Block), rows))


def grid_of(structure: Structure) -> tuple[Indices, list[str]]:
    """Return the index of every cell, and the palette, which begins with air.

    Every block must lie inside the structure's size.
    """
    states = ["minecraft:air", *(block.state for block in structure.blocks)]
    palette = {state: index for index, state in enumerate(dict.fromkeys(states))}
    width, height, length = structure.size
    grid = np.zeros(cell_count(structure.size), np.int32).reshape(height, length, width)
    for (x, y, z), state, _ in structure.blocks:
        grid[y, z, x] = palette[state]
    return grid.ravel(), list(palette)


def block_entities_of(structure: Structure) -> Iterator[tuple[Position, Compound]]:
    """Yield each block entity after its position, and with its id."""
    for pos, state, data in structure.blocks:
        if data is not None:
            kind = block_entity_type(block_id(state)) or block_id(state)
            yield pos, Compound({"id": String(kind), **data})
