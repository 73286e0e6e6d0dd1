"""Files that hold one compound: binary, compressed or not, or SNBT."""

import codecs
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from zipfile import BadZipFile

from nbtlib.tag import Compound

from tickproof.nbt.compression import MAX_BYTES, check_size, decompress
from tickproof.nbt.parser import parse_compound
from tickproof.nbt.reader import read_nbt
from tickproof.nbt.tags import NbtError

_PIECE_BYTES = 1 << 20
_ZIP_ERRORS = (BadZipFile, EOFError, NotImplementedError, UnicodeDecodeError, zlib.error)
_BYTE_ORDER_MARK = "\ufeff".encode()
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def load_nbt(path: Traversable) -> Compound:
    """Read a file, telling its form from its content."""
    with reading(path):
        return decode_nbt(read_limited(path))


def decode_nbt(data: bytes) -> Compound:
    """Read the content of a file, telling its form from its first bytes."""
    data = decompress(data)
    if data.startswith(_UTF_16_MARKS):
        return _decode_text(data, "utf-16")
    if _is_text(data):
        return _decode_text(data, "utf-8-sig")
    if data[:1] != bytes([Compound.tag_id]):
        raise NbtError("The content is not a compound in binary NBT or in SNBT")
    return read_nbt(data)


def _decode_text(data: bytes, encoding: str) -> Compound:
    try:
        return parse_compound(data.decode(encoding))
    except UnicodeDecodeError as error:
        raise NbtError(f"The text is not {error.encoding.upper()} at byte {error.start}") from None


def read_limited(file: Traversable, limit: int = MAX_BYTES) -> bytes:
    """Read a file, also one in a ZIP, but stop as soon as it proves larger than the limit."""
    data = io.BytesIO()
    with file.open("rb") as stream:
        while piece := stream.read(_PIECE_BYTES):
            data.write(piece)
            check_size(data.tell(), limit)
    return data.getvalue()


@contextmanager
def reading(what: object) -> Iterator[None]:
    """Name the file or chunk in any error from reading it."""
    try:
        yield
    except NbtError as error:
        raise NbtError(f"{what}: {error.message}", fix=error.fix) from None
    except OSError as error:
        raise NbtError(f"{what}: {error.strerror or error}") from error
    except _ZIP_ERRORS as error:
        raise NbtError(f"{what}: The ZIP file cannot be read ({error})") from error


def _is_text(data: bytes) -> bool:
    """Tell SNBT from binary NBT, whose first byte (10, a compound) is also a newline."""
    start = data.removeprefix(_BYTE_ORDER_MARK)[:1024]
    return start.lstrip().startswith(b"{") and b"\0" not in start
