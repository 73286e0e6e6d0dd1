"""Block states: `minecraft:lever[face=wall]` in commands, and two more spellings in files."""

import re
from collections.abc import Mapping
from functools import lru_cache

from nbtlib.tag import Compound, String

from tickproof.nbt.fields import field
from tickproof.nbt.tags import NbtError

_NAME = r"(?:[a-z0-9_.-]+:)?[a-z0-9_./-]+"
_STATE = re.compile(rf"({_NAME})(?:\[(.*)\]|\{{(.*)\}})?")
_PROPERTY = re.compile(r" *([a-z0-9_]+) *[=:] *([a-z0-9_-]+) *")


def split_state(text: str) -> tuple[str, dict[str, str]]:
    """Return the block's id and its sorted properties, from `id[a=b]` or `id{a:b}`."""
    state = _STATE.fullmatch(text)
    listed = state and (state[2] or state[3])
    properties = [_PROPERTY.fullmatch(entry) for entry in listed.split(",")] if listed else []
    if not state or not all(properties):
        raise NbtError(f"{text[:200]!r} is not a block state")
    name = state[1] if ":" in state[1] else f"minecraft:{state[1]}"
    return name, dict(sorted((entry[1], entry[2]) for entry in properties if entry))


def join_state(name: str, properties: Mapping[str, str]) -> str:
    """Return the state of a block with some properties, as commands spell it."""
    return _spell(str(name), dict(sorted(properties.items())), "[=]")


@lru_cache(maxsize=4096)
def command_state(text: str) -> str:
    """Return a state as commands spell it, with its namespace and sorted properties."""
    return _spell(*split_state(text), "[=]")


@lru_cache(maxsize=4096)
def packed_state(text: str) -> str:
    """Return a state as the game's SNBT structures spell it."""
    return _spell(*split_state(text), "{:}")


def state_from_tag(entry: Compound) -> str:
    """Read a palette entry."""
    properties = field(entry, "Properties", Compound, Compound())
    values = {key: field(properties, key, String) for key in properties}
    return command_state(_spell(str(field(entry, "Name", String)), values, "[=]"))


def state_tag(text: str) -> Compound:
    """Make a palette entry."""
    name, properties = split_state(text)
    entry = Compound(Name=String(name))
    if properties:
        entry["Properties"] = Compound({key: String(value) for key, value in properties.items()})
    return entry


def _spell(name: str, properties: Mapping[str, str], punctuation: str) -> str:
    opener, equals, closer = tuple(punctuation)
    listed = ",".join(key + equals + value for key, value in properties.items())
    return name + opener + listed + closer if listed else name
