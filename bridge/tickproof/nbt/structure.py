"""A box of blocks and entities, whichever file or world it came from."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from nbtlib.tag import Compound

Position = tuple[int, int, int]
Point = tuple[float, float, float]

MAX_BLOCKS = 2_000_000
"""The most blocks other than air that one structure may hold."""

UNVERSIONED = 500
"""The data version that the game assumes of a structure that names none."""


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

    pos: Point
    """Relative to the structure's lowest corner. It overrides any `Pos` in the NBT."""
    block_pos: Position
    """The cell that it is in, or for a hanging entity, hangs in."""
    nbt: Compound


class Tick(NamedTuple):
    """A scheduled tick that had not run when the structure was saved."""

    kind: Literal["block", "fluid"]
    pos: Position
    id: str
    """The block or fluid that it is for."""
    delay: int
    priority: int = 0


class Note(NamedTuple):
    """Something in a file that could not be carried over as it was."""

    what: str
    pos: Position


@dataclass(frozen=True)
class Structure:
    """Blocks, entities and ticks in the order they are placed. A cell not listed is empty."""

    size: Position
    blocks: tuple[Block, ...]
    entities: tuple[Entity, ...]
    data_version: int
    """The version of the game whose ids and NBT it holds."""
    ticks: tuple[Tick, ...] = ()
    upgraded_from: int | None = None
    """The version that saved it, if it has been brought up to a later one."""
    notes: tuple[Note, ...] = ()
    left_out: tuple[Note, ...] = ()
    """The entities that were taken out at the user's wish, by id."""
    root: Compound = field(default_factory=Compound, compare=False, repr=False)
    """The file's root tags other than its blocks and entities, such as an author or a test."""


def cell_of(point: Point) -> Position:
    """Return the cell that a point lies in."""
    return math.floor(point[0]), math.floor(point[1]), math.floor(point[2])


def shifted(pos: Position, by: Position) -> Position:
    """Return a cell moved by an offset."""
    return pos[0] + by[0], pos[1] + by[1], pos[2] + by[2]


def shifted_point(point: Point, by: Point) -> Point:
    """Return a point moved by an offset."""
    return point[0] + by[0], point[1] + by[1], point[2] + by[2]


def negated(pos: Position) -> Position:
    """Return the offset that undoes another."""
    return -pos[0], -pos[1], -pos[2]
