"""Reading binary NBT. Every length is checked against the bytes that remain."""

import struct
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from nbtlib.tag import Byte, ByteArray, Compound, Int, IntArray, Long, LongArray, Short, String

from tickproof.nbt import floats
from tickproof.nbt.strings import decode_modified_utf8
from tickproof.nbt.tags import MAX_DEPTH, TOO_DEEP, NbtError, Tag, list_of

MAX_TAGS = 8_000_000
"""A tag can take one byte in a file and a hundred in memory, so their number has a limit too."""

_END = 0


def read_nbt(data: bytes) -> Compound:
    """Read an uncompressed document. The root's name, which the game ignores, is dropped."""
    try:
        return _Reader(data).document()
    except (IndexError, struct.error):
        raise NbtError(f"The data is cut short at byte {len(data)}") from None


class _Reader:
    """Each level of nesting takes one stack frame, so that 512 fit Python's recursion limit."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position = 0
        self._tags_left = MAX_TAGS
        # A large file repeats a few keys and ids many thousands of times.
        self._decode = cache(decode_modified_utf8)
        self._payloads: tuple[Callable[[int], Tag], ...] = (
            self._untyped,
            *map(self._integers, (Byte, Short, Int, Long)),
            lambda _: floats.from_bits(self._take(4)),
            lambda _: floats.from_bits(self._take(8)),
            partial(self._array, ByteArray),
            lambda _: String(self._text()),
            self._list,
            self._compound,
            partial(self._array, IntArray),
            partial(self._array, LongArray),
        )

    def document(self) -> Compound:
        if self._take(1)[0] != Compound.tag_id:
            raise self._error("The root tag is not a compound")
        self._text()
        root = self._compound(1)
        if self._position < len(self._data):
            raise self._error("Unexpected bytes after the root tag")
        return root

    def _compound(self, depth: int) -> Compound:
        if depth > MAX_DEPTH:
            raise self._error(TOO_DEEP)
        entries = {}
        while (kind := self._kind()) != _END:
            self._count(1)
            name = self._text()
            entries[name] = self._payloads[kind](depth + 1)
        return Compound(entries)

    def _list(self, depth: int) -> Tag:
        if depth > MAX_DEPTH:
            raise self._error(TOO_DEEP)
        kind = self._kind()
        length = self._length(1)
        self._count(length)
        items = list(map(self._payloads[kind], [depth + 1] * length))
        if kind == Compound.tag_id:
            # The game wraps each element of a mixed list as {"": element}.
            return list_of(dict.get(item, "", item) if len(item) == 1 else item for item in items)
        return list_of(items)

    def _untyped(self, _depth: int) -> Tag:
        raise self._error("A list with elements has no element type")

    def _integers(self, kind: type[Tag]) -> Callable[[int], Tag]:
        """Make the function that reads one type of integer, skipping nbtlib's range check."""
        layout = kind.fmt["big"]

        def read(_depth: int) -> Tag:
            (value,) = layout.unpack_from(self._data, self._position)
            self._position += layout.size
            return int.__new__(kind, value)

        return read

    def _array(self, kind: type[Tag], _depth: int) -> Tag:
        element = kind.item_type["big"]
        data = self._take(self._length(element.itemsize) * element.itemsize)
        return kind(np.frombuffer(bytearray(data), element))

    def _text(self) -> str:
        start = self._position + 2
        self._position = start + (self._data[start - 2] << 8 | self._data[start - 1])
        data = self._data[start : self._position]  # If this falls short, the next read fails.
        try:
            return self._decode(data)
        except ValueError:
            raise self._error("A string is not modified UTF-8") from None

    def _kind(self) -> int:
        kind = self._data[self._position]
        self._position += 1
        if kind >= len(self._payloads):
            raise self._error(f"Unknown tag type {kind}")
        return kind

    def _length(self, element_size: int) -> int:
        length = int.from_bytes(self._take(4), signed=True)
        left = len(self._data) - self._position
        if not 0 <= length * element_size <= left:
            raise self._error(f"A length of {length} does not fit the {left} bytes left")
        return length

    def _count(self, tags: int) -> None:
        self._tags_left -= tags
        if self._tags_left < 0:
            raise self._error(f"There are more than {MAX_TAGS:,} tags")

    def _take(self, size: int) -> bytes:
        start = self._position
        data = self._data[start : start + size]
        if len(data) < size:
            raise IndexError(start + size)
        self._position = start + size
        return data

    def _error(self, problem: str) -> NbtError:
        return NbtError(f"{problem} at byte {self._position}")
