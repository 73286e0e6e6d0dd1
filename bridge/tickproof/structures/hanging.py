"""Moving entities. Frames, paintings and leash knots also name the cell that they hang in."""

from nbtlib.tag import Compound, Double, IntArray, List, NumericInteger

from tickproof.formats.typed import namespaced
from tickproof.nbt.fields import without
from tickproof.nbt.structure import Entity, Point, Position, cell_of, shifted, shifted_point
from tickproof.nbt.tags import list_of
from tickproof.structures.nesting import riders_of

_PAINTING = "minecraft:painting"
_HANGING = {_PAINTING, "minecraft:item_frame", "minecraft:glow_item_frame", "minecraft:leash_knot"}

# A painting of even width or height has its middle on the edge of its cell, up and to one side.
# These steps lead back into the cell, for one that faces south, west, north and east.
_INTO_CELL = ((-0.25, -0.25, 0), (0, -0.25, -0.25), (0.25, -0.25, 0), (0, -0.25, 0.25))


def moved(entity: Entity, origin: Position) -> Compound:
    """Return an entity's data for a structure whose lowest corner is at `origin`.

    As in the game, a placed entity is a new one with no UUID, so that it can be placed twice.
    Riders start at their vehicle.
    """
    data = _at(entity.nbt, list_of(map(Double, shifted_point(entity.pos, origin))))
    if namespaced(str(data.get("id"))) in _HANGING:
        data["block_pos"] = IntArray(shifted(entity.block_pos, origin))
    return data


def _at(old: Compound, pos: List) -> Compound:
    data = Compound(without(old, "UUID"), Pos=pos)
    if riders := riders_of(old):
        data["Passengers"] = list_of([_at(rider, pos) for rider in riders])
    return data


def entity_at(pos: Point, data: Compound) -> Entity:
    """Return an entity of a schematic, with its cell worked out from its position.

    The cell in its own data cannot be used, since tools leave it as it was in the first world.
    """
    facing = data.get("facing", data.get("Facing"))
    is_cell = pos == cell_of(pos)  # WorldEdit stores the cell itself as the position.
    if data.get("id") == _PAINTING and isinstance(facing, NumericInteger) and not is_cell:
        return Entity(pos, cell_of(shifted_point(pos, _INTO_CELL[facing % 4])), data)
    return Entity(pos, cell_of(pos), data)
