"""The unions of a spec, each tagged by `kind`. A new kind is a new struct in its union."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec

from tickproof.formats.program import Typed
from tickproof.formats.spec.world import Count, Name, Point, Pos, Slots, Ticks, satisfies
from tickproof.formats.typed import Mistake, namespaced


class Kind(Typed, tag_field="kind"):
    """A member of a union."""


class Carts(Kind, tag="carts"):
    """The program's carts are added in its tick order, at one point or in a row."""

    type: str
    pos: Point
    slots: Slots
    stride: Point = (0, 0, 0)
    """From each cart to the next."""
    most: Count | None = None
    """How many there is room for."""

    def __post_init__(self) -> None:
        self.type = namespaced(self.type)

    def place(self, number: int) -> list[float]:
        """Where a cart goes, counting from 0 in tick order."""
        return [at + number * step for at, step in zip(self.pos, self.stride, strict=True)]


class Container(Kind, tag="container"):
    """The program's `containers[name]` fills the container block at `pos`."""

    name: Name
    pos: Pos
    slots: Slots


class Block(Kind, tag="block"):
    """The program's `blocks[name]` sets the block at `pos` to one of `states`."""

    name: Name
    pos: Pos
    states: Annotated[list[str], msgspec.Meta(min_length=1)]

    def __post_init__(self) -> None:
        self.states = [namespaced(state) for state in self.states]


Loader = Carts | Container | Block


class Stacks(Typed):
    """Random contents."""

    items: Annotated[list[str], msgspec.Meta(min_length=1)]
    stacks: tuple[Count, Count]
    """The fewest and the most stacks."""
    largest: Annotated[int, msgspec.Meta(ge=1, le=99)] = 99
    """The most items in one stack."""

    def __post_init__(self) -> None:
        self.items = [namespaced(item) for item in self.items]


class Special(Typed):
    """An item with components."""

    id: str
    components: dict[str, Any] | str


class RandomCarts(Kind, tag="carts"):
    """Carts with random contents."""

    count: tuple[Count, Count]
    """The fewest and the most carts."""
    contents: Stacks
    empty: Count = 0
    """How many hold nothing."""
    twins: Count = 0
    """How many are copies of another."""
    specials: list[Special] = []
    """Every challenge holds one of these."""
    shuffle: bool = False
    """Make the tick order differ from the program's order."""

    def __post_init__(self) -> None:
        if not self.empty + self.twins < self.count[0] <= self.count[1]:
            raise Mistake(
                "count leaves no room for a filled cart",
                "Give [fewest, most], above empty plus twins.",
            )


class RandomContainers(Kind, tag="containers"):
    """Random contents for the named containers."""

    names: list[Name]
    contents: Stacks


class RandomBlocks(Kind, tag="blocks"):
    """One of its allowed states for each named block."""

    names: list[Name]
    distinct: bool = False
    """No two of them get the same state."""


Generator = RandomCarts | RandomContainers | RandomBlocks


class EntityOutput(Kind, tag="entity"):
    """Something that happens to a watched entity."""

    name: Name
    event: Literal["entity_entered", "entity_exit", "entity_removed"]
    type: str
    region: Name | None = None
    reason: str | None = None

    def __post_init__(self) -> None:
        self.type = namespaced(self.type)

    def matches(self, event: str, data: Mapping[str, Any]) -> bool:
        """Whether an audit event of this type and data is this output."""
        wanted = {"type": self.type, "region": self.region, "reason": self.reason}
        return event == self.event and all(
            value is None or data.get(key) == value for key, value in wanted.items()
        )


class BlockOutput(Kind, tag="block"):
    """A change to one block, or to what it holds."""

    name: Name
    event: Literal["block_change", "inventory_change"]
    pos: Pos
    to: str | None = None
    """The state that the block takes. Properties that are left out do not matter."""

    def __post_init__(self) -> None:
        self.to = self.to and namespaced(self.to)

    def matches(self, event: str, data: Mapping[str, Any]) -> bool:
        """Whether an audit event of this type and data is this output."""
        return (
            event == self.event
            and tuple(data.get("pos", ())) == self.pos
            and self.is_shown_by(data.get("to", ""))
        )

    def is_shown_by(self, state: str) -> bool:
        """Whether the block is in the state that this output gives it."""
        return self.to is None or satisfies(state, self.to)


Output = EntityOutput | BlockOutput


class CartsOracle(Kind, tag="carts"):
    """The answer is `{"carts": [{"uuid", "items"}]}`, with each cart of the program once."""

    order: Name
    """The output whose first occurrence for each cart gives the order."""
    contents: Name
    """The output at which each cart's items are read."""


class ContainersOracle(Kind, tag="containers"):
    """The answer is `{"containers": {OUTPUT: {ITEM: COUNT}}}`: what each container gained."""

    outputs: Annotated[list[Name], msgspec.Meta(min_length=1)]
    sources: list[Name] = []
    """The loaded containers whose items must arrive, as those of the carts must."""


class CombinationOracle(Kind, tag="combination"):
    """The answer is `{"on": [INPUT]}`: the inputs that are powered while an output holds."""

    output: Name
    hold: Ticks
    """How long the inputs must be left alone. No less than the machine takes to follow them."""


Oracle = CartsOracle | ContainersOracle | CombinationOracle


class Press(Kind, tag="press"):
    """Use an input, then let ticks pass."""

    input: Name
    ticks: Ticks
    repeat: Count | Literal["per_cart"] = 1


class Wait(Kind, tag="wait"):
    """Let ticks pass."""

    ticks: Ticks


class Search(Kind, tag="search"):
    """Try each setting of some levers, letting ticks pass after each, until an output holds."""

    inputs: Annotated[list[Name], msgspec.Meta(min_length=1, max_length=12)]
    until: Name
    ticks: Ticks


Move = Press | Wait | Search
