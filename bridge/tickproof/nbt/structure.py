"""A box of blocks and entities, whichever file or world it came from."""

from dataclasses import dataclass
from typing import NamedTuple

from nbtlib.tag import Compound

Position = tuple[int, int, int]


class Block(NamedTuple):
    """One cell of a structure."""

    pos: Position
    """Relative to the structure's lowest corner."""
    state: str
    """As in commands, with sorted properties: `minecraft:lever[face=wall,powered=false]`."""
    nbt: Compound | None = None
    """The block entity."""


class Entity(NamedTuple):
    """One entity of a structure, with any riders inside its NBT."""

    pos: tuple[float, float, float]
    """Relative to the structure's lowest corner. It overrides any `Pos` in the NBT."""
    block_pos: Position
    """The cell that it is in, or for a hanging entity, hangs in."""
    nbt: Compound


@dataclass(frozen=True)
class Structure:
    """Blocks and entities in the order they are placed. A cell that is not listed is empty."""

    size: Position
    blocks: tuple[Block, ...]
    entities: tuple[Entity, ...]
    data_version: int
    """The version of the game that saved it; its ids and NBT have not been upgraded."""
