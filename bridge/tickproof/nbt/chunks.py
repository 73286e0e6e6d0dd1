"""The blocks and entities of one chunk, as worlds have stored them since 1.18."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from nbtlib.tag import Compound, Int, LongArray, NumericInteger, String
from numpy.typing import NDArray

from tickproof.nbt.fields import compounds, field, three_floats, three_ints
from tickproof.nbt.states import state_from_tag
from tickproof.nbt.structure import Block, Entity, Position
from tickproof.nbt.tags import NbtError

CHUNK_WIDTH = 16

_OLDEST_DATA_VERSION = 2860
_SECTION_CELLS = CHUNK_WIDTH**3
_MIN_INDEX_BITS = 4
_AIR = ("minecraft:air", "minecraft:cave_air", "minecraft:void_air")


@dataclass(frozen=True)
class Box:
    """The cells from one corner to another, both included."""

    low: Position
    high: Position

    @classmethod
    def between(cls, first: Position, second: Position) -> "Box":
        """Make a box from any two opposite corners."""
        (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(first, second, strict=True))
        return cls((x0, y0, z0), (x1, y1, z1))

    @classmethod
    def around(cls, cells: Sequence[Position]) -> "Box":
        """Make the smallest box that holds some cells. For none, its size is zero."""
        if not cells:
            return cls.of_size((0, 0, 0))
        xs, ys, zs = zip(*cells, strict=True)
        return cls((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))

    @classmethod
    def of_size(cls, size: Position) -> "Box":
        """Make a box whose lowest corner is at 0 0 0."""
        return cls((0, 0, 0), (size[0] - 1, size[1] - 1, size[2] - 1))

    @property
    def size(self) -> Position:
        """The number of cells along each axis."""
        x, y, z = self.relative(self.high)
        return x + 1, y + 1, z + 1

    def relative(self, pos: Position) -> Position:
        """Return a position's offset from the lowest corner."""
        return pos[0] - self.low[0], pos[1] - self.low[1], pos[2] - self.low[2]

    def contains(self, pos: Position) -> bool:
        """Tell whether a cell is in the box."""
        return all(self.low[axis] <= pos[axis] <= self.high[axis] for axis in range(3))

    def grown(self, margin: int) -> "Box":
        """Return this box with a margin of so many cells on every side."""
        (x0, y0, z0), (x1, y1, z1) = self.low, self.high
        return Box((x0 - margin, y0 - margin, z0 - margin), (x1 + margin, y1 + margin, z1 + margin))

    def touches(self, x: int, z: int, width: int) -> bool:
        """Tell whether the box reaches into a column of a grid, such as a chunk or a region."""
        (low_x, _, low_z), (high_x, _, high_z) = self.low, self.high
        return low_x // width <= x <= high_x // width and low_z // width <= z <= high_z // width


def data_version(chunk: Compound) -> int:
    """Return the version that saved a chunk, and refuse one whose layout is not read here."""
    version = int(field(chunk, "DataVersion", Int, Int(0)))
    if version < _OLDEST_DATA_VERSION:
        raise NbtError(
            f"It was saved before Minecraft 1.18 (DataVersion {version})",
            fix="Open the world in a newer game, choose Optimize World, and try again.",
        )
    return version


def is_full(chunk: Compound) -> bool:
    """Tell whether generation has finished. Until then a chunk's blocks are only a draft."""
    data_version(chunk)
    return field(chunk, "Status", String) in ("minecraft:full", "full")


def blocks_in(chunk: Compound, x: int, z: int, box: Box) -> Iterator[Block]:
    """Yield the blocks other than air that the chunk at x and z has in a box."""
    block_entities = dict(map(_block_entity, compounds(chunk, "block_entities")))
    for section in compounds(chunk, "sections"):
        bottom = int(field(section, "Y", NumericInteger)) * CHUNK_WIDTH
        if "block_states" in section and box.low[1] - CHUNK_WIDTH < bottom <= box.high[1]:
            corner = x * CHUNK_WIDTH, bottom, z * CHUNK_WIDTH
            for pos, state in _cells(field(section, "block_states", Compound), corner, box):
                yield Block(box.relative(pos), state, block_entities.get(pos))


def entities_in(chunk: Compound, box: Box) -> Iterator[Entity]:
    """Yield the entities that a chunk of an entity region has in a box, in their saved order."""
    for entity in compounds(chunk, "Entities"):
        x, y, z = three_floats(entity, "Pos")
        cell = math.floor(x), math.floor(y), math.floor(z)
        if box.contains(cell):
            anchor = three_ints(entity, "block_pos") if "block_pos" in entity else cell
            pos = x - box.low[0], y - box.low[1], z - box.low[2]
            yield Entity(pos, box.relative(anchor), entity)


def _block_entity(saved: Compound) -> tuple[Position, Compound]:
    """Split off the position, and drop the keys that only a chunk stores."""
    x, y, z = (int(field(saved, axis, Int)) for axis in "xyz")
    kept = {key: value for key, value in saved.items() if key not in ("x", "y", "z", "keepPacked")}
    return (x, y, z), Compound(kept)


def _cells(states: Compound, corner: Position, box: Box) -> Iterator[tuple[Position, str]]:
    palette = [state_from_tag(entry) for entry in compounds(states, "palette")]
    indices = _indices(states, len(palette))
    cells = np.flatnonzero(np.array([state not in _AIR for state in palette])[indices])
    y, z, x = np.unravel_index(cells, (CHUNK_WIDTH,) * 3)
    positions = np.column_stack((x, y, z)) + corner
    inside = ((positions >= box.low) & (positions <= box.high)).all(axis=1)
    for pos, index in zip(positions[inside].tolist(), indices[cells[inside]].tolist(), strict=True):
        yield tuple(pos), palette[index]


def _indices(states: Compound, palette_size: int) -> NDArray[np.intp]:
    """Unpack a section's palette indices: lowest bits first, and none split between two longs."""
    if palette_size == 1:
        return np.zeros(_SECTION_CELLS, np.intp)
    bits = max(_MIN_INDEX_BITS, (palette_size - 1).bit_length())
    shifts = np.arange(64 // bits) * bits
    longs = np.asarray(field(states, "data", LongArray), np.int64)
    if len(longs) != math.ceil(_SECTION_CELLS / len(shifts)):
        raise NbtError(f"{len(longs)} longs do not hold a section with {palette_size} states")
    indices = (longs[:, np.newaxis] >> shifts & (1 << bits) - 1).ravel()[:_SECTION_CELLS]
    if indices.max() >= palette_size:
        raise NbtError(f"State {indices.max()} is not in the palette of {palette_size}")
    return indices.astype(np.intp)
