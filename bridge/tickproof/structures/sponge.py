"""Sponge's `.schem`, versions 1 to 3, which WorldEdit writes."""

import numpy as np
from nbtlib.tag import ByteArray, Compound, Int, IntArray, NumericInteger, Short, String

from tickproof.nbt.box import Box
from tickproof.nbt.fields import compounds, field, three_floats, three_ints, without
from tickproof.nbt.packing import Indices
from tickproof.nbt.states import command_state
from tickproof.nbt.structure import (
    Entity,
    Point,
    Position,
    Structure,
    cell_of,
    negated,
    shifted_point,
)
from tickproof.nbt.tags import NbtError, Tag, list_of
from tickproof.structures import grid
from tickproof.structures.hanging import entity_at, moved

_VERSION = 3
_MINECRAFT_1_13 = Int(1631)  # Version 1 names no data version, and was written for this one.
_SIZE = ("Width", "Height", "Length")
_CONTENT = ("Blocks", "BlockData", "Palette", "BlockEntities", "TileEntities", "Entities")
_LONGEST_VARINT = 4
_LONGEST_SIDE = 0xFFFF
_MORE = 0x80


def data_version(root: Compound) -> int:
    """Return the version of the game that saved a file."""
    return int(field(_schematic(root), "DataVersion", Int, _MINECRAFT_1_13))


def from_tag(root: Compound) -> Structure:
    """Read the blocks and entities. Biomes are left out."""
    schematic = _schematic(root)
    version = int(field(schematic, "Version", Int))
    if not 1 <= version <= _VERSION:
        fix = "Save it again with `//schem save NAME sponge.3`."
        raise NbtError(f"Version {version} of the format is unknown", fix=fix)
    x, y, z = (int(field(schematic, key, NumericInteger)) & _LONGEST_SIDE for key in _SIZE)
    size = x, y, z
    nested = version == _VERSION
    holder = field(schematic, "Blocks", Compound, Compound()) if nested else schematic
    blocks = []
    if holder:
        data = field(holder, "Data" if nested else "BlockData", ByteArray)
        indices, palette = _renumbered(_varints(data, grid.cell_count(size)), holder)
        entries = compounds(holder, "BlockEntities") or compounds(holder, "TileEntities")
        block_entities = {
            three_ints(entry, "Pos"): without(_data(entry, nested=nested), "x", "y", "z")
            for entry in entries
        }
        blocks = grid.blocks_of(indices, palette, size, block_entities)
    entities = _entities(schematic, size, nested=nested)
    tags = without(Compound({**root, **schematic}), "Schematic", *_CONTENT)
    return Structure(size, tuple(blocks), tuple(entities), data_version(root), root=tags)


def to_tag(structure: Structure, name: str) -> Compound:
    """Return a file of version 3."""
    if max(structure.size) > _LONGEST_SIDE:
        message = f"A .schem cannot be more than {_LONGEST_SIDE:,} blocks long"
        raise NbtError(message, fix="Choose a smaller box, or write a .litematic.")
    indices, palette = grid.grid_of(structure)
    blocks = Compound(
        Palette=Compound({state: Int(index) for index, state in enumerate(palette)}),
        Data=_as_varints(indices),
        BlockEntities=list_of(
            _entry(IntArray(pos), data) for pos, data in grid.block_entities_of(structure)
        ),
    )
    entities = [moved(entity, (0, 0, 0)) for entity in structure.entities]
    schematic = Compound(
        dict(zip(_SIZE, map(Short.from_unsigned, structure.size), strict=True)),
        Version=Int(_VERSION),
        DataVersion=Int(structure.data_version),
        Metadata=Compound(Name=String(name)),
        Offset=IntArray([0, 0, 0]),
        Blocks=blocks,
        Entities=list_of(_entry(data["Pos"], data) for data in entities),
    )
    return Compound(Schematic=schematic)


def _entry(pos: Tag, data: Compound) -> Compound:
    return Compound(Id=data["id"], Pos=pos, Data=without(data, "id"))


def _as_varints(indices: Indices) -> ByteArray:
    rests = np.column_stack([indices >> 7 * place for place in range(_LONGEST_VARINT)])
    digits = (rests & _MORE - 1 | (rests >= _MORE) * _MORE).astype(np.uint8)
    is_written = rests > 0
    is_written[:, 0] = True
    return ByteArray(digits[is_written].view(np.int8))


def _schematic(root: Compound) -> Compound:
    return field(root, "Schematic", Compound, root)


def _varints(data: ByteArray, count: int) -> Indices:
    """Decode numbers of seven bits a byte, lowest first. A set top bit means that more follow."""
    raw = np.asarray(data).view(np.uint8)
    is_last = raw < _MORE
    if (found := np.count_nonzero(is_last)) != count or not is_last[-1:].all():
        raise NbtError(f"The block data holds {found:,} cells, and the size has {count:,}")
    values = raw[is_last].astype(np.int32)
    # Going back from each number's last byte visits its digits from the highest to the lowest.
    earlier = np.flatnonzero(~is_last[:-1] & is_last[1:])
    numbers = np.cumsum(is_last, dtype=np.int32)[earlier]
    for _ in range(_LONGEST_VARINT - 1):
        values[numbers] = values[numbers] << 7 | raw[earlier] & _MORE - 1
        goes_on = (earlier > 0) & ~is_last[earlier - 1]
        earlier, numbers = earlier[goes_on] - 1, numbers[goes_on]
    if len(earlier):
        raise NbtError("The block data holds a number that is too long")
    return values


def _renumbered(indices: Indices, holder: Compound) -> tuple[Indices, list[str]]:
    """A file may number its states with gaps. Return them numbered from zero."""
    named = field(holder, "Palette", Compound)
    states = {int(field(named, state, NumericInteger)): command_state(state) for state in named}
    numbers = sorted(states)
    if not (known := np.isin(indices, numbers)).all():
        raise NbtError(f"State {indices[~known][0]} is not in the palette")
    return np.searchsorted(numbers, indices).astype(np.int32), [states[it] for it in numbers]


def _data(entry: Compound, *, nested: bool) -> Compound:
    """Return the game's own NBT of an entity or block entity."""
    # Some tools write version 3 but leave the data beside the id, as version 2 has it.
    inner = entry.get("Data") if nested else None
    data = without(inner if isinstance(inner, Compound) else entry, "Id", "Pos", "ContentVersion")
    if "Id" in entry:
        data["id"] = field(entry, "Id", String)
    return data


def _entities(schematic: Compound, size: Position, *, nested: bool) -> list[Entity]:
    entries = compounds(schematic, "Entities")
    points = [three_floats(entry, "Pos") for entry in entries]
    if not nested and "Offset" in schematic:
        # The format counts from the lowest corner. In version 2, WorldEdit writes world positions
        # instead, and the corner as `Offset`.
        back = negated(three_ints(schematic, "Offset"))
        from_world = [shifted_point(point, back) for point in points]
        by_world_edit = "WEOffsetX" in field(schematic, "Metadata", Compound, Compound())
        if (_inside(from_world, size), by_world_edit) > (_inside(points, size), False):
            points = from_world
    return [
        entity_at(point, _data(entry, nested=nested))
        for point, entry in zip(points, entries, strict=True)
    ]


def _inside(points: list[Point], size: Position) -> int:
    box = Box.of_size(size)
    return sum(box.contains(cell_of(point)) for point in points)
