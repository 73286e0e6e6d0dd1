"""The game's path syntax, read into nbtlib's paths."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from nbtlib.path import ListIndex, NamedKey, Path
from nbtlib.tag import Compound

from tickproof.nbt.compare import matches
from tickproof.nbt.cursor import QUOTES, Cursor
from tickproof.nbt.parser import read_value
from tickproof.nbt.printer import canonical_snbt
from tickproof.nbt.tags import Tag

_KEY = re.compile(r"""[^ "'\[\].{}]+""")
_INDEX = re.compile(r"-?[0-9]{1,10}")


def select(tag: Tag, path: str) -> list[Tag]:
    """Return every tag that a path such as `Items[{Slot:0b}].id` leads to, which may be none."""
    return list(parse_path(path).get(tag))


def parse_path(text: str) -> Path:
    """Read a path whose filters may use all of SNBT. The empty path leads to the root."""
    return Path.from_accessors(_steps(Cursor(text)))


class _Filter(NamedTuple):
    """Stands in for nbtlib's filter, which fails on arrays and never matches a NaN."""

    pattern: Compound

    def get(self, found: list[tuple[Any, Tag]]) -> list[tuple[Any, Tag]]:
        return [(parent, tag) for parent, tag in found if matches(self.pattern, tag)]

    def __str__(self) -> str:
        return canonical_snbt(self.pattern)


def _steps(cursor: Cursor) -> Iterator[object]:
    yield from _filter(cursor)
    while following := cursor.peek():
        if following == "[":
            yield from _subscript(cursor)
            continue
        if cursor.position > 0:
            cursor.expect(".")
        if cursor.peek() != "[":
            yield NamedKey(
                cursor.quoted() if cursor.peek() in QUOTES else cursor.take(_KEY, "a key")
            )
            yield from _filter(cursor)


def _subscript(cursor: Cursor) -> Iterator[object]:
    cursor.expect("[")
    if cursor.peek() in ("]", "{"):
        yield ListIndex(None)
        yield from _filter(cursor)
    else:
        yield ListIndex(int(cursor.take(_INDEX, "an index")))
    cursor.expect("]")


def _filter(cursor: Cursor) -> Iterator[_Filter]:
    if cursor.peek() == "{":
        yield _Filter(read_value(cursor))
