"""Reads and checks a whole Flint file."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec

from tickproof.errors import Blocked
from tickproof.formats import typed
from tickproof.formats.flint.entries import (
    Assert,
    BlockCheck,
    EntityCheck,
    Entry,
    Fill,
    Hotbar,
    Interact,
    Place,
    PlaceEach,
    Region,
    Remove,
    SelectHotbar,
    SetSlot,
    SlotCheck,
    Stack,
    Summon,
    Teleport,
    UseItemOn,
)
from tickproof.formats.flint.values import slot_name
from tickproof.formats.program import Typed
from tickproof.formats.typed import Mistake, mistake_in, suggest

_T = TypeVar("_T", bound=Typed)


class Player(Typed):
    """The player at tick 0."""

    inventory: dict[str, Any] = {}
    """Once read, each value is a `Stack`."""
    selected_hotbar: Hotbar = 1
    game_mode: str | None = None
    gamemode: str | None = None

    def __post_init__(self) -> None:
        self.inventory = {slot_name(slot): stack for slot, stack in self.inventory.items()}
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
    "summon": Summon,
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


def _entry(value: Any, source: str) -> Entry:
    action = value.get("do") if isinstance(value, dict) else None
    if not isinstance(action, str):
        raise mistake_in(
            source, "", "it names no action", 'Give it `at` and `do`, such as "place".'
        )
    _require_known([action], _ACTIONS, "action", source)
    if action == "summon" and isinstance(nbt := value.get("nbt", {}), dict):
        beside = {key: it for key, it in value.items() if key not in Summon.__struct_fields__}
        value = {key: it for key, it in value.items() if key not in beside} | {"nbt": nbt | beside}
    entry = _convert(value, _ACTIONS[action], source)
    if isinstance(entry, Assert):
        entry.checks = [_check(it, f"{source}.checks[{n}]") for n, it in enumerate(entry.checks)]
    return entry


def _check(value: Any, source: str) -> BlockCheck | SlotCheck | EntityCheck:
    if isinstance(value, dict) and value.keys() & {"entity_alias", "exists", "count"}:
        return _convert(value, EntityCheck, source)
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
