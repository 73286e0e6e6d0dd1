"""Flint's JSON timelines, as FlintTestMC/flint-core defines them."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

import json
from collections.abc import Iterable
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from tickproof.errors import Blocked
from tickproof.formats import game_data, typed
from tickproof.formats.program import Typed
from tickproof.formats.spec.world import Point, Pos
from tickproof.formats.typed import Mistake, mistake_in, namespaced, suggest
from tickproof.nbt.states import join_state, split_state
from tickproof.nbt.tags import NbtError

_T = TypeVar("_T", bound=Typed)

Tick = Annotated[int, msgspec.Meta(ge=0, le=100_000)]
Hotbar = Annotated[int, msgspec.Meta(ge=1, le=9)]
Count = Annotated[int, msgspec.Meta(ge=1, le=99)]
Region = tuple[Pos, Pos]

SLOTS = (
    *(f"hotbar{number}" for number in range(1, 10)),
    *("off_hand", "helmet", "chestplate", "leggings", "boots"),
)
_NOTHING = (None, "None", "empty", "air", "minecraft:air")


def _state(block: Any) -> str:
    """Spell a block as commands do. Its properties may stand beside `id` or under `properties`."""
    given = dict(block) if isinstance(block, dict) else {"id": block}
    text, nested = given.pop("id", None), given.pop("properties", {})
    try:
        name, values = split_state(
            text if isinstance(text, str) and isinstance(nested, dict) else ""
        )
    except NbtError as error:
        fix = 'Write it like {"id": "minecraft:lever", "powered": true}.'
        raise Mistake(f"{json.dumps(block)[:80]} is not a block", fix) from error
    for key, value in (given | nested).items():
        values[key] = value if isinstance(value, str) else json.dumps(value)
    allowed = game_data.block_properties(name)
    if allowed is None:
        raise Mistake(f"26.2 has no block {name}", "Check its id.")
    for key, value in values.items():
        if key not in allowed:
            known = f"Its properties are: {', '.join(allowed) or 'none'}."
            raise Mistake(f"{name} has no property `{key}`", suggest(key, allowed, known))
        if value not in allowed[key]:
            fix = f"Use one of: {', '.join(allowed[key])}."
            raise Mistake(f"`{key}` of {name} cannot be {value}", fix)
    return join_state(name, values)


def _item(name: str | None) -> str | None:
    if name is None or name in _NOTHING:
        return None
    if namespaced(name) not in game_data.stack_sizes():
        fix = suggest(namespaced(name), game_data.stack_sizes(), "Check its id.")
        raise Mistake(f"26.2 has no item {name}", fix)
    return namespaced(name)


def _slot(name: str) -> str:
    slot = name.replace("hotbar_", "hotbar")  # The schema has the underscore, and files lack it.
    if slot not in SLOTS:
        raise Mistake(f"there is no slot `{name}`", f"Use one of: {', '.join(SLOTS)}.")
    return slot


class Stack(Typed):
    """What a slot holds. The schema calls its id `item`."""

    id: str | None = None
    item: str | None = None
    count: Count = 1

    def __post_init__(self) -> None:
        if not (self.id or self.item):
            raise Mistake("the key `id` is missing", "Add it.")
        self.id = _item(self.id or self.item)


class Placement(Typed):
    """A block and where it goes. Once read, `block` is a block state."""

    pos: Pos
    block: Any

    def __post_init__(self) -> None:
        self.block = _state(self.block)


class BlockCheck(Typed):
    """A cell and what it must be. Once read, `states` lists the alternatives."""

    pos: Pos
    states: Any = msgspec.field(name="is")

    def __post_init__(self) -> None:
        if self.states == []:
            raise Mistake("`is` is empty", "Give at least one block.")
        listed = self.states if isinstance(self.states, list) else [self.states]
        self.states = [_state(block) for block in listed]


class SlotCheck(Typed):
    """A slot of the player, and what it must hold. Once read, `stack` is a `Stack`."""

    slot: str
    stack: Any = msgspec.field(name="is", default=None)

    def __post_init__(self) -> None:
        self.slot = _slot(self.slot)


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
        self.block = _state(self.block)


class PlaceEach(Entry):
    """Sets blocks in order."""

    blocks: list[Placement]


class Fill(Entry):
    """Fills a box. Once read, `block` is a block state."""

    region: Region
    block: Any = msgspec.field(name="with")

    def __post_init__(self) -> None:
        self.block = _state(self.block)


class Remove(Entry):
    """Sets one block to air."""

    pos: Pos


class Assert(Entry):
    """Once read, each of its `checks` is a `BlockCheck` or a `SlotCheck`."""

    checks: list[Any]


class UseItemOn(Entry):
    """Clicks a face, with `item` or else with the selected slot."""

    pos: Pos
    face: Literal["top", "bottom", "north", "south", "east", "west"]
    item: str | None = None

    def __post_init__(self) -> None:
        _item(self.item)


class Interact(Entry):
    """Clicks what the player looks at, with `item` or else with the selected slot."""

    item: str | None = None

    def __post_init__(self) -> None:
        _item(self.item)


class Teleport(Entry):
    """Moves the player, and with `rot` sets its yaw and pitch."""

    entity_alias: str
    pos: Point
    rot: tuple[float, float] | None = None


class SetSlot(Entry):
    """Fills or empties a slot of the player."""

    slot: str
    item: str | None = None
    count: Count = 1

    def __post_init__(self) -> None:
        self.slot, self.item = _slot(self.slot), _item(self.item)


class SelectHotbar(Entry):
    """Chooses the slot that is in the player's hand."""

    slot: Hotbar


class Player(Typed):
    """The player at tick 0."""

    inventory: dict[str, Any] = {}
    """Once read, each value is a `Stack`."""
    selected_hotbar: Hotbar = 1
    game_mode: str | None = None
    gamemode: str | None = None

    def __post_init__(self) -> None:
        self.inventory = {_slot(slot): stack for slot, stack in self.inventory.items()}
        self.game_mode = (self.game_mode or self.gamemode or "creative").lower()
        if self.game_mode not in {"creative", "survival", "adventure", "spectator"}:
            raise Mistake(f"there is no game mode {self.game_mode}", "Use Creative or Survival.")


class Cleanup(Typed):
    """The box that the test uses."""

    region: Region


class Setup(Typed):
    """What comes before tick 0."""

    cleanup: Cleanup | None = None
    player: Player = msgspec.field(default_factory=Player)


class FlintTest(Typed, rename="camel"):
    """A whole file. Once read, `timeline` is a list of `Entry`, and `setup` a `Setup`."""

    name: str
    timeline: list[Any]
    setup: Any = {}
    tags: list[str] = []
    schema: Any = msgspec.field(name="$schema", default=None)
    flint_version: Any = None
    description: Any = None
    minecraft_ids: Any = None
    dependencies: Any = None
    breakpoints: Any = None


_ACTIONS: dict[str, type[Entry]] = {
    "place": Place,
    "place_each": PlaceEach,
    "fill": Fill,
    "remove": Remove,
    "assert": Assert,
    "use_item_on": UseItemOn,
    "interact": Interact,
    "tp": Teleport,
    "set_slot": SetSlot,
    "select_hotbar": SelectHotbar,
}


def is_flint(document: Any) -> bool:
    """Whether a JSON value is meant to be a Flint test, even if it is a faulty one."""
    keys = document.keys() if isinstance(document, dict) else set()
    return bool(keys & {"timeline", "flintVersion"}) or {"name", "setup"} <= keys


def read_flint(document: Any, source: object) -> FlintTest:
    """Check a file's JSON value. `source` names it in errors.

    Raises:
        BadInput: It has a mistake.
        Blocked: With the code `unsupported`, if it uses a part of Flint that is not run here.
    """
    test = _convert(document, FlintTest, source)
    test.setup = _convert(test.setup, Setup, f"{source}, setup")
    slots = test.setup.player.inventory
    slots |= {slot: _stack(it, f"{source}, the slot {slot}") for slot, it in slots.items()}
    test.timeline = [
        _entry(entry, f"{source}, timeline[{index}]") for index, entry in enumerate(test.timeline)
    ]
    if not any(isinstance(entry, Assert) and entry.checks for entry in test.timeline):
        raise mistake_in(source, "", "it checks nothing", 'Add an entry with "do": "assert".')
    return test


def stack_of(item: str | None, count: int = 1) -> Stack:
    """Return a stack of an item, or an empty one."""
    return Stack(item or "air", count=count)


def _entry(value: Any, source: str) -> Entry:
    action = value.get("do") if isinstance(value, dict) else None
    if not isinstance(action, str):
        raise mistake_in(
            source, "", "it names no action", 'Give it `at` and `do`, such as "place".'
        )
    _require_known([action], _ACTIONS, "action", source)
    entry = _convert(value, _ACTIONS[action], source)
    if isinstance(entry, Assert):
        entry.checks = [_check(it, f"{source}.checks[{n}]") for n, it in enumerate(entry.checks)]
    if isinstance(entry, Teleport) and entry.entity_alias != "player":
        raise Blocked(f"{source}: only the player can be moved.", code="unsupported")
    return entry


def _check(value: Any, source: str) -> BlockCheck | SlotCheck:
    if isinstance(value, dict) and value.keys() & {"entity_alias", "exists"}:
        raise Blocked(f"{source}: entities are not checked here.", code="unsupported")
    if isinstance(value, dict) and "slot" in value:
        check = _convert(value, SlotCheck, source)
        check.stack = _stack(check.stack, source)
        return check
    return _convert(value, BlockCheck, source)


def _stack(value: Any, source: str) -> Stack:
    return _convert(value if isinstance(value, dict) else {"id": value or "air"}, Stack, source)


def _convert(value: Any, shape: type[_T], source: object) -> _T:
    if isinstance(value, dict):
        _require_known(value, shape.__struct_encode_fields__, "key", source)
    return typed.convert(value, shape, source)


def _require_known(words: Iterable[str], known: Iterable[str], kind: str, source: object) -> None:
    """A word that is near a known one is a slip. Any other may be from a later Flint."""
    for word in words:
        if word not in known:
            if fix := suggest(word, known, ""):
                raise mistake_in(source, "", f"unknown {kind} `{word}`", fix)
            problem = f"{source}: the {kind} `{word}` is not supported."
            raise Blocked(problem, fix=f"These are: {', '.join(known)}.", code="unsupported")
