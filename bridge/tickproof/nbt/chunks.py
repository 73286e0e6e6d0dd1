"""The blocks, entities and ticks of one chunk, in the layouts of 1.13 and later."""

from collections.abc import Iterator

import numpy as np
from nbtlib.tag import Compound, Int, LongArray, NumericInteger, String

from tickproof.nbt import packing
from tickproof.nbt.box import Box
from tickproof.nbt.fields import compounds, field, three_floats, three_ints, without, xyz
from tickproof.nbt.states import state_from_tag
from tickproof.nbt.structure import (
    Block,
    Entity,
    Position,
    Structure,
    cell_of,
    negated,
    shifted_point,
)
from tickproof.nbt.ticks import TICK_KEYS, Keys, ticks_in

CHUNK_WIDTH = 16

_SECTION_CELLS = CHUNK_WIDTH**3
_MIN_INDEX_BITS = 4
_PADDED_SINCE = 2527
_AIR = ("minecraft:air", "minecraft:cave_air", "minecraft:void_air")
_FINISHED = ("full", "fullchunk", "postprocessed")  # The last two are 1.13's names.
_FINISHED_BEFORE = ("spawn", "heightmaps")  # What Optimize World notes of a finished chunk.
_OLD_TICK_KEYS: Keys = {"block": "TileTicks", "fluid": "LiquidTicks"}


def data_version(chunk: Compound) -> int:
    """Return the version that saved a chunk. Before 1.9 there was none, and this gives 0."""
    return int(field(chunk, "DataVersion", Int, Int(0)))


def is_full(chunk: Compound) -> bool:
    """Tell whether generation has finished. Until then a chunk's blocks are only a draft."""
    if "Level" in chunk:  # Before 1.13 a chunk had no status, and is refused for its version.
        status = field(_content(chunk), "Status", String, String("full"))
    else:
        status = field(chunk, "Status", String)
    # Optimize World sets an old chunk's status back until the ground below y = 0 is generated.
    waiting = field(chunk, "below_zero_retrogen", Compound, Compound())
    reached = field(waiting, "target_status", String, String())
    return status.removeprefix("minecraft:") in _FINISHED or reached.endswith(_FINISHED_BEFORE)


def part_in(chunk: Compound, x: int, z: int, box: Box) -> Structure:
    """Return what the chunk at x and z has in a box, other than air, as it was saved.

    The chunk may be from a region of blocks or of entities.
    """
    content = _content(chunk)
    ticks = ticks_in(content, TICK_KEYS if content is chunk else _OLD_TICK_KEYS)
    return Structure(
        box.size,
        tuple(_blocks(chunk, x, z, box)),
        tuple(_entities(content, box)),
        data_version(chunk),
        ticks=tuple(it._replace(pos=box.relative(it.pos)) for it in ticks if box.contains(it.pos)),
    )


def _content(chunk: Compound) -> Compound:
    """Before 1.18, all but a chunk's version was under `Level`, with capitalised keys."""
    return field(chunk, "Level", Compound, chunk)


def _blocks(chunk: Compound, x: int, z: int, box: Box) -> Iterator[Block]:
    content = _content(chunk)
    block_entities = {
        xyz(data): without(data, "x", "y", "z", "keepPacked")
        for data in compounds(content, "block_entities") or compounds(content, "TileEntities")
    }
    for section in compounds(content, "sections") or compounds(content, "Sections"):
        bottom = int(field(section, "Y", NumericInteger)) * CHUNK_WIDTH
        has_blocks = "block_states" in section or "Palette" in section
        if has_blocks and box.low[1] - CHUNK_WIDTH < bottom <= box.high[1]:
            corner = x * CHUNK_WIDTH, bottom, z * CHUNK_WIDTH
            for pos, state in _cells(*_unpacked(section, data_version(chunk)), corner, box):
                yield Block(box.relative(pos), state, block_entities.get(pos))


def _entities(content: Compound, box: Box) -> Iterator[Entity]:
    """A chunk that Optimize World upgraded keeps its entities in `entities` until it is visited."""
    for data in compounds(content, "Entities") or compounds(content, "entities"):
        pos = three_floats(data, "Pos")
        if box.contains(cell_of(pos)):
            relative = shifted_point(pos, negated(box.low))
            yield Entity(relative, box.relative(_anchor(data) or cell_of(pos)), data)


def _anchor(data: Compound) -> Position | None:
    """Return the cell that a hanging entity is in."""
    if "TileX" in data:
        x, y, z = (int(field(data, f"Tile{axis}", Int)) for axis in "XYZ")
        return x, y, z
    return three_ints(data, "block_pos") if "block_pos" in data else None


def _unpacked(section: Compound, version: int) -> tuple[packing.Indices, list[str]]:
    is_old = "block_states" not in section
    holder = section if is_old else field(section, "block_states", Compound)
    entries = compounds(holder, "Palette" if is_old else "palette")
    palette = [state_from_tag(entry) for entry in entries]
    if len(palette) == 1:
        return np.zeros(_SECTION_CELLS, np.int32), palette
    longs = field(holder, "BlockStates" if is_old else "data", LongArray)
    unpack = packing.unpack_padded if version >= _PADDED_SINCE else packing.unpack_tight
    indices = unpack(longs, packing.index_bits(len(palette), _MIN_INDEX_BITS), _SECTION_CELLS)
    packing.check_indices(indices, len(palette))
    return indices, palette


def _cells(
    indices: packing.Indices, palette: list[str], corner: Position, box: Box
) -> Iterator[tuple[Position, str]]:
    cells = np.flatnonzero(np.array([state not in _AIR for state in palette])[indices])
    y, z, x = np.unravel_index(cells, (CHUNK_WIDTH,) * 3)
    positions = np.column_stack((x, y, z)) + corner
    inside = ((positions >= box.low) & (positions <= box.high)).all(axis=1)
    for pos, index in zip(positions[inside].tolist(), indices[cells[inside]].tolist(), strict=True):
        yield tuple(pos), palette[index]
