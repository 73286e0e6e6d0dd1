"""A build as JSON: what stands in a plot, counted from the plot's corner."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from typing import Literal

from tickproof.formats.positions import Point, Pos
from tickproof.formats.program import Typed
from tickproof.formats.typed import namespaced


class BuiltBlock(Typed):
    """One block, with its block entity's data as SNBT."""

    pos: Pos
    state: str
    nbt: str | None = None

    def __post_init__(self) -> None:
        name, bracket, properties = self.state.partition("[")
        self.state = f"{namespaced(name)}{bracket}{properties}"


class BuiltEntity(Typed):
    """One entity, such as a cart. Its data is SNBT, without `id` and `Pos`."""

    type: str
    pos: Point
    nbt: str = "{}"

    def __post_init__(self) -> None:
        self.type = namespaced(self.type)


class BuiltTick(Typed):
    """A scheduled tick, which keeps a build running that was saved while it ran."""

    pos: Pos
    id: str
    """The block or the fluid that is ticked."""
    delay: int = 1
    priority: int = 0
    kind: Literal["block", "fluid"] = "block"


class Build(Typed):
    """The blocks of a plot, and where its pins are."""

    blocks: list[BuiltBlock]
    inputs: dict[str, Pos] = {}
    outputs: dict[str, Pos] = {}
    entities: list[BuiltEntity] = []
    prepare: list[str] = []
    """Inputs to click, each followed by rest, for a build that was saved in use."""
    placement: Literal["silent", "paste"] | None = None
    """Default: silent if every state is spelt in full, as in a saved file, and else paste."""
    ticks: list[BuiltTick] = []
