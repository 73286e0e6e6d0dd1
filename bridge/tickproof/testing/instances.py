"""The game's test instances: the JSON files that hold a GameTest's settings."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from tickproof.formats import typed
from tickproof.formats.program import Typed
from tickproof.testing.case import unsupported

STRUCTURE_SUFFIXES = (".nbt", ".snbt", ".litematic", ".schem")

_QUARTERS = {"none": 0, "clockwise_90": 1, "180": 2, "counterclockwise_90": 3}
_STRUCTURE_FOLDERS = ("structure", "structures", "gametest/structure", "gametest/structures")
# The rules whose names in 26.2 are more than their old names with underscores.
_RENAMED_RULES = {
    "doDaylightCycle": "advance_time",
    "doWeatherCycle": "advance_weather",
    "doMobSpawning": "spawn_mobs",
    "doMobLoot": "mob_drops",
    "doTileDrops": "block_drops",
    "doEntityDrops": "entity_drops",
}

_Positive = Annotated[int, msgspec.Meta(ge=1)]


class Instance(Typed):
    """A test's settings. The defaults are the game's, which has none for `max_ticks`."""

    type: str = "minecraft:block_based"
    structure: str | None = None
    function: str | None = None
    environment: Any = "minecraft:default"
    max_ticks: _Positive = 400
    setup_ticks: Annotated[int, msgspec.Meta(ge=0)] = 0
    required: bool = True
    rotation: Literal["none", "clockwise_90", "180", "counterclockwise_90"] = "none"
    manual_only: bool = False
    sky_access: bool = False
    padding: Annotated[int, msgspec.Meta(ge=0, le=128)] = 0
    max_attempts: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 1
    required_successes: _Positive = 1

    def __post_init__(self) -> None:
        if self.required_successes > self.max_attempts:
            raise typed.Mistake("it needs more successes than attempts", "Raise max_attempts.")

    @property
    def quarters(self) -> int:
        """How many quarter turns the structure is turned clockwise."""
        return _QUARTERS[self.rotation]


def is_instance(document: Any, file: Path) -> bool:
    """Whether a JSON value is meant to be a test instance, even if it is a faulty one."""
    keys = document.keys() if isinstance(document, dict) else set()
    if keys & {"max_ticks", "setup_ticks"} or {"structure", "environment"} <= keys:
        return True
    is_beside = any(file.with_suffix(suffix).is_file() for suffix in STRUCTURE_SUFFIXES)
    return is_beside and bool(keys & (set(Instance.__struct_fields__) - {"type"}))


def structure_of(file: Path, document: dict[str, Any]) -> Path | None:
    """Find an instance's structure: in its data pack, or beside it under that name or its own."""
    name = str(document.get("structure") or file.stem)
    stems = [*_resource(file, name, _STRUCTURE_FOLDERS), file.with_suffix("")]
    files = (Path(f"{stem}{suffix}") for stem in stems for suffix in STRUCTURE_SUFFIXES)
    return next(filter(Path.is_file, files), None)


def files_that_may_name(structure: Path) -> list[Path]:
    """List the JSON files beside a structure, and the test instances of its data pack."""
    data = _data_folder(structure)
    in_pack = data.glob("*/test_instance/**/*.json") if data else ()
    return sorted({*structure.parent.glob("*.json"), *in_pack})


def environment_commands(environment: Any, file: Path, *within: Path) -> Iterator[str]:
    """Give the commands that set an environment up. It is an id, or a definition in `file`.

    Raises:
        BadInput: It is malformed.
        Blocked: With the code `unsupported`, if it cannot be found or set up.
    """
    match environment:
        case "minecraft:default" | "default":
            return
        case str(name):
            stems = _resource(file, name, ["test_environment"])
            files = (Path(f"{stem}.json") for stem in stems)
            found = next((it for it in files if it.is_file() and it not in {file, *within}), None)
            if found is None:
                raise unsupported(f"{file}: the environment {name} is in no other file near it.")
            yield from environment_commands(typed.read(found, dict), found, file, *within)
        case {"type": str(kind)}:
            yield from _defined(kind.removeprefix("minecraft:"), environment, file, within)
        case _:
            fix = "Give an id, or an object with a `type`."
            raise typed.mistake_in(file, "environment", "this is no environment", fix)


def _defined(kind: str, fields: Any, file: Path, within: tuple[Path, ...]) -> Iterator[str]:
    match kind, {key: value for key, value in fields.items() if key != "type"}:
        case "all_of", {"definitions": list(definitions)}:
            for each in definitions:
                yield from environment_commands(each, file, *within)
        case "game_rules", given:
            rules = typed.convert(given, _Rules, file)
            older = {it.rule: it.value for it in (*rules.bool_rules, *rules.int_rules)}
            for rule, value in (older | rules.rules).items():
                yield f"gamerule {_rule_name(rule)} {json.dumps(value)}"
        case "time_of_day", {"time": int(time)}:
            yield f"time set {time}"
        case "clock_time", {"time": int(time), "clock": "minecraft:overworld" | "overworld"}:
            yield f"time set {time}"
        case "weather", {"weather": "clear"}:
            return
        case "weather", {"weather": "rain" | "thunder" as weather}:
            yield f"weather {weather}"
        case _:
            raise unsupported(f"{file}: this environment cannot be set up: {json.dumps(fields)}")


class _Rule(Typed):
    rule: str
    value: bool | int


class _Rules(Typed):
    """`rules` since 1.21.11, and the two lists before."""

    rules: dict[str, bool | int] = {}  # noqa: RUF012 (msgspec copies an empty default)
    bool_rules: list[_Rule] = []  # noqa: RUF012
    int_rules: list[_Rule] = []  # noqa: RUF012


def _rule_name(rule: str) -> str:
    name = _RENAMED_RULES.get(rule) or re.sub("(?=[A-Z])", "_", rule).lower()
    if not re.fullmatch(r"[a-z0-9_.:]+", name):
        raise unsupported(f"There is no game rule {rule!r}.")
    return name


def _resource(near: Path, name: str, folders: tuple[str, ...] | list[str]) -> Iterator[Path]:
    """Give where the file of an id may be, without its suffix."""
    namespace, _, path = typed.namespaced(name).partition(":")
    if data := _data_folder(near):
        yield from (data / namespace / folder / path for folder in folders)
    yield from (near.parent / path, near.parent / path.rpartition("/")[2])


def _data_folder(file: Path) -> Path | None:
    """Return the folder of namespaces, if a file is in a data pack."""
    kinds = {"test_instance", "test_environment", "structure", "structures", "gametest"}
    folders = (it for it in reversed(file.absolute().parents) if it.name in kinds)
    return next((it.parent.parent for it in folders if it.parent.parent.name == "data"), None)
