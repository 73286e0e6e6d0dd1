"""The compressions that the game uses, each with a limit on what it may expand to."""

import gzip
import struct
import zlib

import lz4.block

from tickproof.nbt.tags import NbtError

MAX_BYTES = 64 << 20
"""The largest document that is read. 10,000 full chest minecarts take about 14 MiB."""

_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_GZIP_SYSTEM_BYTE = 9
_LZ4_HEADER = struct.Struct("<8sBIII")
_LZ4_MAGIC = b"LZ4Block"
_LZ4_STORED = 0x10


def decompress(data: bytes) -> bytes:
    """Return the bytes inside gzip, zlib or LZ4Block data, and any other data as it is."""
    if data.startswith(_LZ4_MAGIC):
        return unpack_lz4(data)
    is_zlib = data.startswith(b"\x78") and int.from_bytes(data[:2]) % 31 == 0
    return inflate(data) if is_zlib or data.startswith(_GZIP_MAGIC) else data


def compress(data: bytes) -> bytes:
    """Return gzip data whose header names neither the time nor the platform."""
    packed = bytearray(gzip.compress(data, mtime=0))
    packed[_GZIP_SYSTEM_BYTE] = 0xFF
    return bytes(packed)


def inflate(data: bytes) -> bytes:
    """Expand gzip or zlib data."""
    stream = zlib.decompressobj(_GZIP_OR_ZLIB)
    try:
        expanded = stream.decompress(data, MAX_BYTES + 1)
    except zlib.error as error:
        raise NbtError(f"The compressed data is damaged ({error})") from None
    check_size(len(expanded))
    if not stream.eof:
        raise NbtError("The compressed data is cut short")
    return expanded


def unpack_lz4(data: bytes) -> bytes:
    """Expand the block stream of lz4-java, which is not LZ4's frame format."""
    expanded = bytearray()
    position = 0
    while position + _LZ4_HEADER.size <= len(data):
        magic, method, packed_size, size, _checksum = _LZ4_HEADER.unpack_from(data, position)
        if magic != _LZ4_MAGIC:
            raise NbtError(f"The LZ4 data has no block header at byte {position}")
        if size == 0:
            return bytes(expanded)
        check_size(len(expanded) + size)
        position += _LZ4_HEADER.size + packed_size
        expanded += _lz4_block(data[position - packed_size : position], method, size)
    raise NbtError("The LZ4 data is cut short")


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    """Refuse data over a limit."""
    if size > limit:
        raise NbtError(f"The data comes to more than the limit of {limit >> 20} MiB")


def _lz4_block(packed: bytes, method: int, size: int) -> bytes:
    try:
        is_stored = method & 0xF0 == _LZ4_STORED
        block: bytes = packed if is_stored else lz4.block.decompress(packed, size)
    except lz4.block.LZ4BlockError:
        raise NbtError("An LZ4 block is damaged") from None
    if len(block) != size:
        raise NbtError(f"An LZ4 block holds {len(block)} bytes instead of {size}")
    return block
