"""Reading SNBT in the grammar of 1.21.5 and later.

The game has no way to write a NaN or an infinity: it reads its own `NaNd` back as a string. Two
operations of ours fill the gap: `double(NaN)`, `float(-Infinity)`, `double(0xfff8000000000000)`.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from uuid import UUID

from nbtlib.tag import Byte, ByteArray, Compound, IntArray, LongArray, Numeric, String

from tickproof.nbt.cursor import QUOTES, WORD, Cursor
from tickproof.nbt.numbers import parse_non_finite, parse_number
from tickproof.nbt.tags import MAX_DEPTH, TOO_DEEP, Tag, list_of, uuid_tag

_ARRAY_START = re.compile(r"\s*([BIL])\s*;")
_ARRAYS = {"B": ByteArray, "I": IntArray, "L": LongArray}
_BOOLEANS = {"true": Byte(1), "false": Byte(0)}
_UUID_GROUPS = (8, 4, 4, 4, 12)
_UUID = re.compile("-".join(f"([0-9a-fA-F]{{1,{digits}}})" for digits in _UUID_GROUPS))


def parse_snbt(text: str) -> Tag:
    """Read a text that holds one value and nothing else."""
    cursor = Cursor(text)
    tag = read_value(cursor)
    if cursor.peek_past_space():
        raise cursor.error("Unexpected text after the value")
    return tag


def parse_compound(text: str) -> Compound:
    """Read a text that holds one compound and nothing else."""
    tag = parse_snbt(text)
    if not isinstance(tag, Compound):
        raise Cursor(text).error("Expected a compound")
    return tag


def read_value(cursor: Cursor) -> Tag:
    """Read the value at a cursor, and leave what follows it."""
    try:
        return _reader(cursor)(cursor, 1)
    except ValueError as error:
        raise cursor.error(str(error)) from None


def _reader(cursor: Cursor) -> Callable[[Cursor, int], Tag]:
    """Return the function for the next value. Calling it here would overflow at 512 levels."""
    return _READERS.get(cursor.peek_past_space(), _unquoted)


def _compound(cursor: Cursor, depth: int) -> Compound:
    _check_depth(depth)
    cursor.position += 1
    entries = {}
    while (first := cursor.peek_past_space()) != "}":
        key = cursor.quoted() if first in QUOTES else cursor.take(WORD, "a key")
        cursor.expect(":")
        entries[key] = _reader(cursor)(cursor, depth + 1)
        _separator(cursor, "}")
    cursor.position += 1
    return Compound(entries)


def _list(cursor: Cursor, depth: int) -> Tag:
    cursor.position += 1
    if start := _ARRAY_START.match(cursor.text, cursor.position):
        cursor.position = start.end()
        return _array(cursor, _ARRAYS[start[1]])
    _check_depth(depth)
    items = []
    while not cursor.accept("]"):
        items.append(_reader(cursor)(cursor, depth + 1))
        _separator(cursor, "]")
    return list_of(items)


def _array(cursor: Cursor, kind: type[Tag]) -> Tag:
    """An element without a suffix has the array's type; one with a suffix may be narrower."""
    elements = []
    while not cursor.accept("]"):
        element = parse_number(cursor.take(WORD, "an integer"), kind.wrapper)
        if element.tag_id > kind.wrapper.tag_id:
            raise ValueError("This type of number does not fit the array")
        elements.append(int(element))
        _separator(cursor, "]")
    return kind(elements)


def _separator(cursor: Cursor, closer: str) -> None:
    if not cursor.accept(",") and cursor.peek() != closer:
        raise ValueError(f"Expected ',' or '{closer}'")


def _quoted(cursor: Cursor, _depth: int) -> String:
    return String(cursor.quoted())


def _unquoted(cursor: Cursor, depth: int) -> Tag:
    word = cursor.take(WORD, "a value")
    if cursor.peek() != "(":
        return _literal(word)
    _check_depth(depth)
    cursor.position += 1
    if word in ("float", "double"):
        cursor.peek_past_space()
        result = parse_non_finite(word, cursor.take(WORD, "a value"))
    elif word in _OPERATIONS:
        result = _OPERATIONS[word](_reader(cursor)(cursor, depth + 1))
    else:
        raise ValueError("Unknown operation")
    cursor.expect(")")
    return result


@lru_cache(maxsize=1024)
def _literal(word: str) -> Tag:
    if word[0] in "0123456789+-.":
        return parse_number(word)
    return _BOOLEANS.get(word.lower(), String(word))


def _bool(argument: Tag) -> Byte:
    if not isinstance(argument, Numeric):
        raise ValueError("Expected a number or a boolean")
    return Byte(argument != 0)


def _uuid(argument: Tag) -> IntArray:
    match = _UUID.fullmatch(argument) if isinstance(argument, String) else None
    if not match:
        raise ValueError("Expected a UUID")
    return uuid_tag(UUID("".join(map(str.zfill, match.groups(), _UUID_GROUPS))))


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(TOO_DEEP)


_READERS = {"{": _compound, "[": _list, '"': _quoted, "'": _quoted}
_OPERATIONS = {"bool": _bool, "uuid": _uuid}
