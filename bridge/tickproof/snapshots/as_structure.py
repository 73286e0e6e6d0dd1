"""A snapshot as a structure, which can go back into a player's game."""

from tickproof import nbt
from tickproof.formats.snapshot import Snapshot
from tickproof.nbt.box import Box
from tickproof.nbt.fields import three_floats
from tickproof.nbt.structure import cell_of, negated, shifted_point
from tickproof.structures.hanging import entity_at
from tickproof.structures.versions import CURRENT


def as_structure(snapshot: Snapshot) -> nbt.Structure:
    """Return a snapshot's blocks and entities, counted from the lowest corner of its box.

    A snapshot of whole chunks is cropped to what it holds. Operators are left out, and so are
    scheduled ticks, of which a snapshot knows only the positions.
    """
    entities = [
        nbt.Compound(nbt.parse_compound(it.nbt), id=nbt.String(it.type))
        for it in snapshot.entities
        if it.vehicle is None
    ]
    points = [three_floats(data, "Pos") for data in entities]
    held = [*(block.pos for block in snapshot.blocks), *map(cell_of, points)]
    box = Box.around(snapshot.header.box or held or [(0, 0, 0)])
    blocks = (
        nbt.Block(box.relative(it.pos), it.state, nbt.parse_compound(it.nbt) if it.nbt else None)
        for it in snapshot.blocks
    )
    moved = (shifted_point(point, negated(box.low)) for point in points)
    return nbt.Structure(box.size, tuple(blocks), tuple(map(entity_at, moved, entities)), CURRENT)
