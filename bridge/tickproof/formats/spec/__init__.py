"""A fixture's spec: a machine and its task, declared from generic kinds."""

from tickproof.formats.spec.spec import Logger, PublicProgram, Spec
from tickproof.formats.spec.variants import (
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
from tickproof.formats.spec.world import Archive, Box, Point, Pos, Sha256, Structure, satisfies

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
