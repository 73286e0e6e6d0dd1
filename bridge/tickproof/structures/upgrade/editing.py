"""Small edits of NBT. A value of the wrong type is left where it is, as if it were absent."""

from collections.abc import Callable, Mapping, Sequence

from nbtlib.tag import Compound, List, String

from tickproof.formats.typed import namespaced
from tickproof.nbt.tags import Tag

Change = Callable[[Compound], str | None]
"""Edits data in place. It returns a note for the user if something was not carried over."""


def get(data: Compound, key: str, kind: type[Tag]) -> Tag | None:
    """Return a value if it has the given type."""
    value = dict.get(data, key)
    return value if isinstance(value, kind) else None


def take(data: Compound, key: str, kind: type[Tag]) -> Tag | None:
    """Remove and return a value if it has the given type."""
    return None if get(data, key, kind) is None else data.pop(key)


def put(data: Compound, key: str, value: Tag | None) -> None:
    """Store a value, unless it is None."""
    if value is not None:
        data[key] = value


def entries(data: Compound, key: str) -> list[Compound]:
    """Return the compounds in a list."""
    return [item for item in get(data, key, List) or () if isinstance(item, Compound)]


def name_of(data: Compound) -> str:
    """Return the `id` of a state, stack, entity or block entity, without `minecraft:`."""
    return str(dict.get(data, "id", "")).removeprefix("minecraft:")


def id_tag(name: str) -> String:
    """Return an id with its namespace."""
    return String(namespaced(str(name)))


def numbered(names: Sequence[str], number: object) -> str | None:
    """Return the name that a number stood for, if it stood for any."""
    return names[number] if isinstance(number, int) and 0 <= number < len(names) else None


def rename(data: Compound, keys: Mapping[str, str]) -> None:
    """Move values from old keys to new ones."""
    for old, new in keys.items():
        put(data, new, data.pop(old, None))


def new_keys(**keys: str) -> Change:
    """Make a change that moves values from old keys to new ones."""
    return lambda data: rename(data, keys)


def new_ids(**names: str) -> Change:
    """Make a change that replaces old ids with new ones."""

    def change(data: Compound) -> None:
        if name := names.get(name_of(data)):
            data["id"] = id_tag(name)

    return change
