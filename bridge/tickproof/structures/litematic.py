"""Litematica's `.litematic`: named regions, each a grid with its own palette."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Literal

import numpy as np
from nbtlib.tag import Compound, Int, Long, LongArray, NumericInteger, String

from tickproof.nbt.box import Box
from tickproof.nbt.documents import reading
from tickproof.nbt.fields import compounds, field, three_floats, without, xyz
from tickproof.nbt.packing import index_bits, pack_tight, unpack_tight
from tickproof.nbt.states import state_from_tag, state_tag
from tickproof.nbt.structure import (
    Block,
    Entity,
    Note,
    Position,
    Structure,
    Tick,
    shifted,
    shifted_point,
)
from tickproof.nbt.tags import list_of
from tickproof.structures import grid
from tickproof.structures.hanging import entity_at, moved

_VERSION = 7
_LEAST_BITS = 2
_FIRST_FLATTENED = 5
"""The first version of the format for 1.13. Files before it may name no data version."""
_MINECRAFT_1_12, _MINECRAFT_1_13 = Int(1343), Int(1631)
_STRAY = "an entity lies outside the file's own box, and stays where the file has it"
_TICKS: dict[Literal["block", "fluid"], tuple[str, str]] = {
    "block": ("PendingBlockTicks", "Block"),
    "fluid": ("PendingFluidTicks", "Fluid"),
}


def data_version(root: Compound) -> int:
    """Return the version of the game that saved a file."""
    is_flattened = field(root, "Version", Int, Int(_FIRST_FLATTENED)) >= _FIRST_FLATTENED
    assumed = _MINECRAFT_1_13 if is_flattened else _MINECRAFT_1_12
    return int(field(root, "MinecraftDataVersion", Int, assumed))


def from_tag(root: Compound) -> Structure:
    """Read all regions into the box around them. Where they overlap, the later block wins."""
    regions = field(root, "Regions", Compound)
    boxes = {}
    for name in regions:
        with reading(f"Region {name!r}"):
            if box := _box(field(regions, name, Compound)):
                boxes[name] = box
    whole = Box.around([corner for box in boxes.values() for corner in (box.low, box.high)])
    blocks: list[Block] = []
    entities: list[Entity] = []
    ticks: list[tuple[int, Tick]] = []
    for name, box in boxes.items():
        region, corner = regions[name], whole.relative(box.low)
        with reading(f"Region {name!r}"):
            blocks += _blocks(region, box.size, corner)
            grid.check_block_count(len(blocks))
            # Entities alone count from the region's position, which may be any of its corners.
            entities += _entities(region, whole.relative(_position(region)))
            ticks += _ticks(region, corner)
    if len(boxes) > 1:
        blocks = list({block.pos: block for block in blocks}.values())
    outside = [it for it in entities if not Box.of_size(whole.size).grown(1).contains(it.block_pos)]
    return Structure(
        whole.size,
        tuple(blocks),
        tuple(entities),
        data_version(root),
        ticks=tuple(tick for _, tick in sorted(ticks, key=itemgetter(0))),
        notes=tuple(Note(_STRAY, it.block_pos) for it in outside),
        root=without(root, "Regions"),
    )


def to_tag(structure: Structure, name: str) -> Compound:
    """Return a file of one region. It names no time, so equal structures give equal files."""
    indices, palette = grid.grid_of(structure)
    region = Compound(
        Position=_xyz_tag((0, 0, 0)),
        Size=_xyz_tag(structure.size),
        BlockStatePalette=list_of(map(state_tag, palette)),
        BlockStates=pack_tight(indices, index_bits(len(palette), _LEAST_BITS)),
        TileEntities=list_of(
            Compound(data, **_xyz_tag(pos)) for pos, data in grid.block_entities_of(structure)
        ),
        Entities=list_of(moved(entity, (0, 0, 0)) for entity in structure.entities),
    )
    for kind, (key, id_key) in _TICKS.items():
        ticks = enumerate(structure.ticks)
        region[key] = list_of(
            _tick_tag(it, order, id_key) for order, it in ticks if it.kind == kind
        )
    metadata = Compound(
        Name=String(name),
        Author=String("Tickproof"),
        Description=String(),
        RegionCount=Int(1),
        TotalVolume=Int(len(indices)),
        TotalBlocks=Int(np.count_nonzero(indices)),
        EnclosingSize=_xyz_tag(structure.size),
        TimeCreated=Long(0),
        TimeModified=Long(0),
    )
    return Compound(
        Version=Int(_VERSION),
        SubVersion=Int(1),
        MinecraftDataVersion=Int(structure.data_version),
        Metadata=metadata,
        Regions=Compound({name: region}),
    )


def _xyz_tag(pos: Position) -> Compound:
    return Compound(zip("xyz", map(Int, pos), strict=True))


def _tick_tag(tick: Tick, order: int, id_key: str) -> Compound:
    when = {"Time": Int(tick.delay), "Priority": Int(tick.priority), "SubTick": Long(order)}
    return Compound({id_key: String(tick.id), **when, **_xyz_tag(tick.pos)})


def _position(region: Compound) -> Position:
    return xyz(field(region, "Position", Compound))


def _box(region: Compound) -> Box | None:
    """A negative size reaches from the position downwards. A size of zero holds nothing."""
    size = xyz(field(region, "Size", Compound))
    x, y, z = (length - 1 if length > 0 else length + 1 for length in size)
    start = _position(region)
    return Box.between(start, shifted(start, (x, y, z))) if all(size) else None


def _blocks(region: Compound, size: Position, corner: Position) -> list[Block]:
    palette = [state_from_tag(entry) for entry in compounds(region, "BlockStatePalette")]
    bits = index_bits(len(palette), _LEAST_BITS)
    indices = unpack_tight(field(region, "BlockStates", LongArray), bits, grid.cell_count(size))
    # Files converted from Sponge's format keep its `Id` and `Pos` beside the game's own keys.
    block_entities = {
        shifted(xyz(data), corner): without(data, "x", "y", "z", "Id", "Pos")
        for data in compounds(region, "TileEntities")
    }
    return grid.blocks_of(indices, palette, size, block_entities, corner)


def _entities(region: Compound, start: Position) -> Iterator[Entity]:
    for data in compounds(region, "Entities"):
        yield entity_at(shifted_point(three_floats(data, "Pos"), start), data)


def _ticks(region: Compound, corner: Position) -> Iterator[tuple[int, Tick]]:
    """Yield each pending tick after its place in the order of scheduling."""
    for kind, (key, id_key) in _TICKS.items():
        for data in compounds(region, key):
            order, delay, priority = (
                int(field(data, name, NumericInteger, Int(0)))
                for name in ("SubTick", "Time", "Priority")
            )
            pos = shifted(xyz(data), corner)
            yield order, Tick(kind, pos, str(field(data, id_key, String)), delay, priority)
