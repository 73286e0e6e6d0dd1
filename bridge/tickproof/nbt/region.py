"""Region files: up to 32 by 32 chunks of blocks, entities or points of interest."""

import re
import struct
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from importlib.resources.abc import Traversable

from nbtlib.tag import Compound

from tickproof.nbt.compression import inflate, unpack_lz4
from tickproof.nbt.documents import read_limited, reading
from tickproof.nbt.reader import read_nbt
from tickproof.nbt.tags import NbtError

REGION_WIDTH = 32
"""Chunks along each side of a region."""

_SECTOR = 4096
_HEADER_SECTORS = 2
_LOCATIONS = struct.Struct(f">{REGION_WIDTH**2}I")
_CHUNK_HEADER = struct.Struct(">IB")
_EXTERNAL = 0x80
_COMPRESSIONS: dict[int, Callable[[bytes], bytes]] = {
    1: inflate,
    2: inflate,
    3: bytes,
    4: unpack_lz4,
}
_NAME = re.compile(r"r\.(-?[0-9]{1,9})\.(-?[0-9]{1,9})\.mca")
_MAX_FILE_BYTES = 256 << 20


def region_position(name: str) -> tuple[int, int] | None:
    """Return the x and z in a region file's name, or None for any other name."""
    named = _NAME.fullmatch(name)
    return (int(named[1]), int(named[2])) if named else None


class Region:
    """One region file, in a folder or a ZIP. It is read once and never written.

    Chunks are found by world coordinates. A file that is not named `r.X.Z.mca` counts as `r.0.0`.
    """

    def __init__(self, folder: Traversable, name: str) -> None:
        self._folder = folder
        self._file = folder / name
        region_x, region_z = region_position(name) or (0, 0)
        with reading(self._file):
            self._data = read_limited(self._file, _MAX_FILE_BYTES)
            if 0 < len(self._data) < _HEADER_SECTORS * _SECTOR:
                raise NbtError("The region's header is cut short")
        # The game leaves empty files behind for regions that it opened and stored nothing in.
        locations = _LOCATIONS.unpack_from(self._data) if self._data else ()
        self._sectors = {
            (
                region_x * REGION_WIDTH + index % REGION_WIDTH,
                region_z * REGION_WIDTH + index // REGION_WIDTH,
            ): location >> 8
            for index, location in enumerate(locations)
            if location
        }

    def positions(self) -> list[tuple[int, int]]:
        """Return the x and z of every stored chunk."""
        return list(self._sectors)

    def chunks(self) -> Iterator[tuple[tuple[int, int], Compound]]:
        """Yield the position and the data of every stored chunk."""
        for position in self._sectors:
            yield position, self.chunk(*position)

    def chunk(self, x: int, z: int) -> Compound | None:
        """Return a chunk, or None if it is not stored here."""
        data = self.chunk_bytes(x, z)
        with self.reading(x, z):
            return None if data is None else read_nbt(data)

    def chunk_bytes(self, x: int, z: int) -> bytes | None:
        """Return a chunk's binary NBT, decompressed, or None if it is not stored here."""
        with self.reading(x, z):
            return self._expand(x, z) if (x, z) in self._sectors else None

    def reading(self, x: int, z: int) -> AbstractContextManager[None]:
        """Return a context manager that adds the chunk's position to any error."""
        return reading(f"{self._file}, chunk {x} {z}")

    def _expand(self, x: int, z: int) -> bytes:
        sector = self._sectors[x, z]
        start = sector * _SECTOR + _CHUNK_HEADER.size
        if sector < _HEADER_SECTORS or start > len(self._data):
            raise NbtError(f"Its sector, {sector}, lies outside the file's data")
        length, compression = _CHUNK_HEADER.unpack_from(self._data, sector * _SECTOR)
        expand = _COMPRESSIONS.get(compression & ~_EXTERNAL)
        if expand is None:
            raise NbtError(f"Unknown compression type {compression & ~_EXTERNAL}")
        if compression & _EXTERNAL:
            return expand(self._overflow(f"c.{x}.{z}.mcc"))
        end = start + length - 1  # The length counts the compression byte.
        if not start < end <= len(self._data):
            raise NbtError(f"Its length of {length} bytes does not fit the file")
        return expand(self._data[start:end])

    def _overflow(self, name: str) -> bytes:
        """A chunk of 1 MiB or more lies in a file of its own, beside the region."""
        with reading(name):
            return read_limited(self._folder / name)
