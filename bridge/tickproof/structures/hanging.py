"""Frames, paintings and leash knots, whose data names the cell that they hang in."""

from nbtlib.tag import Compound, NumericInteger

from tickproof.formats.typed import namespaced
from tickproof.nbt.structure import Entity, Point, cell_of, shifted_point

_PAINTING = "minecraft:painting"
_HANGING = {_PAINTING, "minecraft:item_frame", "minecraft:glow_item_frame", "minecraft:leash_knot"}

# A painting of even width or height has its middle on the edge of its cell, up and to one side.
# These steps lead back into the cell, for one that faces south, west, north and east.
_INTO_CELL = ((-0.25, -0.25, 0), (0, -0.25, -0.25), (0.25, -0.25, 0), (0, -0.25, 0.25))


def hangs(data: Compound) -> bool:
    """Tell whether an entity is fixed to a cell."""
    return namespaced(str(data.get("id"))) in _HANGING


def entity_at(pos: Point, data: Compound) -> Entity:
    """Return an entity of a schematic, with its cell worked out from its position.

    The cell in its own data cannot be used, since tools leave it as it was in the first world.
    """
    facing = data.get("facing", data.get("Facing"))
    is_cell = pos == cell_of(pos)  # WorldEdit stores the cell itself as the position.
    if data.get("id") == _PAINTING and isinstance(facing, NumericInteger) and not is_cell:
        return Entity(pos, cell_of(shifted_point(pos, _INTO_CELL[facing % 4])), data)
    return Entity(pos, cell_of(pos), data)
