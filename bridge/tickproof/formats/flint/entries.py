"""The entries of a Flint timeline."""

from typing import Annotated, Any, Literal

import msgspec

from tickproof.formats.flint.values import block_state, entity_id, item_id, slot_name
from tickproof.formats.program import Typed
from tickproof.formats.spec.world import Point, Pos
from tickproof.formats.typed import Mistake

Tick = Annotated[int, msgspec.Meta(ge=0, le=100_000)]
Hotbar = Annotated[int, msgspec.Meta(ge=1, le=9)]
Count = Annotated[int, msgspec.Meta(ge=1, le=99)]
Region = tuple[Pos, Pos]


class Stack(Typed):
    """What a slot holds. The schema calls its id `item`."""

    id: str | None = None
    item: str | None = None
    count: Count = 1

    def __post_init__(self) -> None:
        if not (self.id or self.item):
            raise Mistake("the key `id` is missing", "Add it.")
        self.id = item_id(self.id or self.item)


class Placement(Typed):
    """A block and where it goes. Once read, `block` is a block state."""

    pos: Pos
    block: Any

    def __post_init__(self) -> None:
        self.block = block_state(self.block)


class BlockCheck(Typed):
    """A cell and what it must be. Once read, `states` lists the alternatives."""

    pos: Pos
    states: Any = msgspec.field(name="is")

    def __post_init__(self) -> None:
        if self.states == []:
            raise Mistake("`is` is empty", "Give at least one block.")
        listed = self.states if isinstance(self.states, list) else [self.states]
        self.states = [block_state(block) for block in listed]


class SlotCheck(Typed):
    """A slot of the player, and what it must hold. Once read, `stack` is a `Stack`."""

    slot: str
    stack: Any = msgspec.field(name="is", default=None)

    def __post_init__(self) -> None:
        self.slot = slot_name(self.slot)


class EntityCheck(Typed):
    """The entity of an alias, or else all of a type, and what must hold of them."""

    entity_alias: str | None = None
    type: str | None = msgspec.field(name="is", default=None)
    exists: bool = True
    count: int | None = None
    pos: Point | None = None
    position_tolerance: float = 0.25

    def __post_init__(self) -> None:
        if not (self.entity_alias or self.type):
            raise Mistake("it names no entity", "Give `entity_alias`, or a type as `is`.")
        self.type = self.type and entity_id(self.type)


class Entry(Typed, kw_only=True):
    """One entry of the timeline."""

    at: Tick | Annotated[list[Tick], msgspec.Meta(min_length=1)]
    do: str

    @property
    def ticks(self) -> list[int]:
        """The ticks at which it runs."""
        return self.at if isinstance(self.at, list) else [self.at]


class Place(Entry):
    """Sets one block. Once read, `block` is a block state."""

    pos: Pos
    block: Any

    def __post_init__(self) -> None:
        self.block = block_state(self.block)


class PlaceEach(Entry):
    """Sets blocks in order."""

    blocks: list[Placement]


class Fill(Entry):
    """Fills a box. Once read, `block` is a block state."""

    region: Region
    block: Any = msgspec.field(name="with")

    def __post_init__(self) -> None:
        self.block = block_state(self.block)


class Remove(Entry):
    """Sets one block to air."""

    pos: Pos


class Assert(Entry):
    """Once read, each check is a `BlockCheck`, a `SlotCheck` or an `EntityCheck`."""

    checks: list[Any]


class UseItemOn(Entry):
    """Clicks a face, with `item` or else with the selected slot."""

    pos: Pos
    face: Literal["top", "bottom", "north", "south", "east", "west"]
    item: str | None = None

    def __post_init__(self) -> None:
        item_id(self.item)


class Interact(Entry):
    """Clicks what the player looks at, with `item` or else with the selected slot."""

    item: str | None = None

    def __post_init__(self) -> None:
        item_id(self.item)


class Summon(Entry):
    """Adds an entity. In a file, the keys of `nbt` may also stand beside it."""

    entity_alias: str
    entity_type: str
    pos: Point
    nbt: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies an empty default)

    def __post_init__(self) -> None:
        self.entity_type = entity_id(self.entity_type)


class Teleport(Entry):
    """Moves an entity or the `player`, and with `rot` sets its yaw and pitch."""

    entity_alias: str
    pos: Point
    rot: tuple[float, float] | None = None


class SetSlot(Entry):
    """Fills or empties a slot of the player."""

    slot: str
    item: str | None = None
    count: Count = 1

    def __post_init__(self) -> None:
        self.slot, self.item = slot_name(self.slot), item_id(self.item)


class SelectHotbar(Entry):
    """Chooses the slot that is in the player's hand."""

    slot: Hotbar


def stack_of(item: str | None, count: int = 1) -> Stack:
    """Return a stack of an item, or an empty one."""
    return Stack(item or "air", count=count)
