"""A fixture's spec: a machine and its task, declared from generic kinds."""

from tickproof.formats.spec.kinds import (
    Block,
    BlockOutput,
    Carts,
    CartsOracle,
    CombinationOracle,
    Container,
    ContainersOracle,
    EntityOutput,
    Press,
    RandomBlocks,
    RandomCarts,
    RandomContainers,
    Search,
    Stacks,
)
from tickproof.formats.spec.parts import Archive, Box, Point, Pos, Sha256, Structure, satisfies
from tickproof.formats.spec.whole import Logger, PublicProgram, Spec

__all__ = [
    "Archive",
    "Block",
    "BlockOutput",
    "Box",
    "Carts",
    "CartsOracle",
    "CombinationOracle",
    "Container",
    "ContainersOracle",
    "EntityOutput",
    "Logger",
    "Point",
    "Pos",
    "Press",
    "PublicProgram",
    "RandomBlocks",
    "RandomCarts",
    "RandomContainers",
    "Search",
    "Sha256",
    "Spec",
    "Stacks",
    "Structure",
    "satisfies",
]
