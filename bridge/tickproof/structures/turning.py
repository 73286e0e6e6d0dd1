"""Turning a structure about the vertical axis, as the game does when it places one."""

import re
from dataclasses import replace

from nbtlib.tag import Byte, Compound, Float, NumericInteger

from tickproof.nbt.states import join_state, split_state
from tickproof.nbt.structure import Entity, Position, Structure
from tickproof.nbt.tags import list_of

_CLOCKWISE = {"north": "east", "east": "south", "south": "west", "west": "north"}
_DIRECTION = re.compile("|".join(_CLOCKWISE))
_AXES = {"x": "z", "z": "x"}
_RAIL_SPELLINGS = {
    "west_east": "east_west",
    "south_north": "north_south",
    "east_south": "south_east",
    "east_north": "north_east",
    "west_south": "south_west",
    "west_north": "north_west",
}
# An item frame faces down, up, north, south, west or east, and these follow each.
_NEXT_FACING = (0, 1, 5, 4, 2, 3)


def turned(structure: Structure, quarters: int) -> Structure:
    """Turn a structure clockwise, seen from above. Its lowest corner stays at 0 0 0."""
    for _ in range(quarters % 4):
        structure = _turned_once(structure)
    return structure


def turned_cell(pos: Position, size: Position, quarters: int) -> Position:
    """Say where a cell of a structure of this size is once the structure is turned."""
    for _ in range(quarters % 4):
        pos, size = (size[2] - 1 - pos[2], pos[1], pos[0]), (size[2], size[1], size[0])
    return pos


def _turned_once(structure: Structure) -> Structure:
    size = structure.size
    return replace(
        structure,
        size=(size[2], size[1], size[0]),
        blocks=tuple(
            block._replace(pos=turned_cell(block.pos, size, 1), state=_state(block.state))
            for block in structure.blocks
        ),
        entities=tuple(_entity(entity, size) for entity in structure.entities),
        ticks=tuple(tick._replace(pos=turned_cell(tick.pos, size, 1)) for tick in structure.ticks),
    )


def _state(state: str) -> str:
    name, properties = split_state(state)
    values = {_CLOCKWISE.get(key, key): _value(key, it) for key, it in properties.items()}
    return join_state(name, values)


def _value(key: str, value: str) -> str:
    if key == "axis":
        return _AXES.get(value, value)
    if key == "rotation":
        return str((int(value) + 4) % 16)
    value = _DIRECTION.sub(lambda found: _CLOCKWISE[found[0]], value)
    return _RAIL_SPELLINGS.get(value, value)


def _entity(entity: Entity, size: Position) -> Entity:
    """As in the game, the entity turns and its motion does not."""
    (x, y, z), data = entity.pos, Compound(entity.nbt)
    yaw, pitch = data.get("Rotation") or (0, 0)
    data["Rotation"] = list_of([Float((yaw + 90) % 360), Float(pitch)])
    if isinstance(facing := data.get("Facing"), NumericInteger):
        data["Facing"] = Byte(_NEXT_FACING[facing % 6])
    if isinstance(facing := data.get("facing"), NumericInteger):
        data["facing"] = Byte((facing + 1) % 4)  # A painting: south, west, north, east.
    return Entity((size[2] - z, y, x), turned_cell(entity.block_pos, size, 1), data)
