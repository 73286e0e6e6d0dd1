"""What every codec shares: nbtlib's tags, the limits, and plain views of a tag."""

import math
from collections.abc import Iterable
from typing import Any, TypeAlias
from uuid import UUID

from nbtlib.tag import Array, Base, Compound, IntArray, List

from tickproof.errors import BadInput
from tickproof.nbt.floats import non_finite_name, shortest

Tag: TypeAlias = Base

MAX_DEPTH = 512
"""How deep lists and compounds may nest, in the game as here."""

TOO_DEEP = f"Tags are nested more than {MAX_DEPTH} deep"


class NbtError(BadInput):
    """Data that cannot be read as NBT, or a tag that cannot be written."""

    def __init__(self, message: str, *, fix: str = "") -> None:
        super().__init__(message, fix=fix, code="bad_nbt")


def list_of(items: Iterable[Tag]) -> List:
    """Make a list tag that, unlike nbtlib's `List(items)`, may mix types."""
    tag = list.__new__(List[Base])
    list.extend(tag, items)
    return tag


def uuid_tag(uuid: UUID) -> IntArray:
    """Return a UUID as the game stores it, in four ints."""
    return IntArray([int.from_bytes(uuid.bytes[i : i + 4], signed=True) for i in range(0, 16, 4)])


def tag_uuid(tag: Tag) -> UUID:
    """Return the UUID that four ints stand for."""
    if not isinstance(tag, IntArray) or len(tag) != 4:
        raise NbtError("A UUID must be an int array of four elements")
    return UUID(bytes=tag.astype(">i4").tobytes())


def to_json(tag: Tag) -> Any:
    """Return plain values, without their NBT types. NaN and the infinities become their names."""
    if isinstance(tag, Compound):
        return dict(zip(tag, map(to_json, tag.values()), strict=True))
    if isinstance(tag, List):
        return list(map(to_json, tag))
    if isinstance(tag, Array):
        return tag.tolist()
    if isinstance(tag, float):
        return float(shortest(tag)) if math.isfinite(tag) else non_finite_name(tag)
    return tag.unpack()
