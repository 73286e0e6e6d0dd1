"""Taking values out of compounds that came from a file, and so may hold anything."""

import math

from nbtlib.tag import Compound, Int, IntArray, List, Numeric

from tickproof.nbt.tags import NbtError, Tag


def field(compound: Compound, key: str, kind: type[Tag], default: Tag | None = None) -> Tag:
    """Return a value of the given type. Without a default, it must be there."""
    value = dict.get(compound, key, default)
    if not isinstance(value, kind):
        problem = "is missing" if value is None else f"is not of type {kind.__name__}"
        raise NbtError(f"'{key}' {problem}")
    return value


def compounds(compound: Compound, key: str) -> list[Compound]:
    """Return a list of compounds, which is empty if the key is absent."""
    items = list(field(compound, key, List, List()))
    if not all(isinstance(item, Compound) for item in items):
        raise NbtError(f"'{key}' is not a list of compounds")
    return items


def without(compound: Compound, *keys: str) -> Compound:
    """Return a shallow copy that lacks some keys."""
    copy = Compound(compound)
    for key in keys:
        copy.pop(key, None)
    return copy


def xyz(compound: Compound) -> tuple[int, int, int]:
    """Return a block position or a size that is stored under the keys x, y and z."""
    x, y, z = dict.get(compound, "x"), dict.get(compound, "y"), dict.get(compound, "z")
    if not (isinstance(x, Int) and isinstance(y, Int) and isinstance(z, Int)):
        raise NbtError("'x', 'y' and 'z' are not three ints")
    return int(x), int(y), int(z)


def three_ints(compound: Compound, key: str) -> tuple[int, int, int]:
    """Return a block position or a size."""
    x, y, z = map(int, _three(compound, key, Int, "ints"))
    return x, y, z


def three_floats(compound: Compound, key: str) -> tuple[float, float, float]:
    """Return an entity's position."""
    x, y, z = map(float, _three(compound, key, Numeric, "numbers"))
    if not all(map(math.isfinite, (x, y, z))):
        raise NbtError(f"'{key}' is not a finite position")
    return x, y, z


def _three(compound: Compound, key: str, kind: type[Tag], plural: str) -> list[Tag]:
    value = dict.get(compound, key)
    items = list(value) if isinstance(value, List | IntArray) and len(value) == 3 else []
    if not items or not all(isinstance(item, kind) for item in items):
        raise NbtError(f"'{key}' is not a list of three {plural}")
    return items
