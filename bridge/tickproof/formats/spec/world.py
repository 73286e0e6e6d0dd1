"""Where a machine stands, who operates it, and what holds when it is ready."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec

from tickproof.formats import positions
from tickproof.formats.block_states import block_id, properties
from tickproof.formats.program import Typed
from tickproof.formats.typed import Mistake, namespaced

Pos = positions.Pos
Point = positions.Point
Sha256 = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{64}$")]
Name = Annotated[str, msgspec.Meta(pattern="^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$")]
Ticks = Annotated[int, msgspec.Meta(ge=1, le=100_000)]
Count = Annotated[int, msgspec.Meta(ge=0, le=100_000)]
Slots = Annotated[int, msgspec.Meta(ge=0, le=127)]


class Box(Typed):
    """Blocks from one corner to the opposite one, both included."""

    corner: Pos
    opposite: Pos

    def holds(self, point: Iterable[float]) -> bool:
        """Whether a block position or a point lies inside."""
        axes = zip(point, self.corner, self.opposite, strict=True)
        return all(min(a, b) <= at < max(a, b) + 1 for at, a, b in axes)


class Structure(Typed):
    """A structure file of any format, in the fixture's folder."""

    file: str
    sha256: Sha256
    origin: Pos
    placement: Literal["silent", "quiet", "paste"] = "silent"


class Archive(Typed):
    """A whole world as a pinned ZIP."""

    url: str
    sha256: Sha256
    root: str = ""
    """The folder inside the ZIP that holds level.dat."""
    mirrors: list[str] = []


class World(Typed):
    """Where the machine comes from. With both sources, the structure is the default."""

    load: Box
    """Kept loaded, so that entities tick there with no player near."""
    structure: Structure | None = None
    archive: Archive | None = None
    dimension: str = "minecraft:overworld"
    commands: list[str] = []
    """Run once, when a lab comes up."""
    empty: bool = False
    """Whether it is only air, as around a plot, and so needs no source."""

    def __post_init__(self) -> None:
        self.dimension = namespaced(self.dimension)
        if self.structure is None and self.archive is None and not self.empty:
            raise Mistake("the world has no source", "Give it a structure, an archive or both.")


class Operator(Typed):
    """Who presses the inputs."""

    name: str
    pos: Point
    yaw: float = 0
    pitch: float = 0
    reach: float = 5
    uuid: str | None = None


class Region(Box):
    """A box that the audit watches."""

    name: Name
    blocks: bool = True


class Input(Typed):
    """A block that may be used. Using it is what counts as operating the machine."""

    name: Name
    pos: Pos


class OutputPin(Typed):
    """A block whose state is one bit of the machine's output, such as a lamp."""

    name: Name
    pos: Pos


class Bus(Typed):
    """Inputs, or output pins, that together stand for a number."""

    name: Name
    pins: Annotated[list[Name], msgspec.Meta(min_length=1)]
    """Their names, from the lowest bit up."""


class Ready(Typed):
    """What holds when a run begins. The machine is also at rest, and as its structure has it."""

    settle_ticks: Ticks = 1
    """Run after the program is loaded."""
    rest_ticks: Ticks = 200
    """How long a used machine may take to come to rest."""
    resets: list[Pos | Box] = []
    """Blocks that use changes, and that init puts back. Any other difference is a dirty machine."""
    carts_in: Name | None = None
    """The region in which every cart stands still."""
    faces: Name | None = None
    """The input that the operator looks at."""

    def is_reset(self, pos: Pos) -> bool:
        """Whether `resets` covers a position."""
        return any(it.holds(pos) if isinstance(it, Box) else it == pos for it in self.resets)


def satisfies(state: str, wanted: str) -> bool:
    """Whether a whole block state is one that `wanted` describes; it may leave properties out."""
    same_block = block_id(state) == block_id(wanted)
    return same_block and set(properties(wanted)) <= set(properties(state))
