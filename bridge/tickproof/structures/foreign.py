"""Files that people take for structures: what each one is, and what to do with it."""

import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nbtlib.tag import Compound

from tickproof.errors import BadInput
from tickproof.nbt.documents import reading
from tickproof.nbt.region import region_position


class Kind(NamedTuple):
    """What a file is, and what to do about that."""

    what: str
    fix: str


_FORMATS = ".litematic, .schem, .nbt or .snbt"
_UNPACK = f"Unpack it, and give the world's folder or the {_FORMATS} file inside."
_CUT_A_BOX = "Give the world's folder to `tickproof fixture import`, with --corner and --opposite."
_SAVE_AGAIN = f"Paste it into a world of Minecraft 1.13 to 26.2, and save it as {_FORMATS}."

SAVE = Kind("a saved world", _CUT_A_BOX)
ZIP = Kind("a ZIP file with no world in it", _UNPACK)
OTHER_NBT = Kind("NBT, but not a structure", f"Give a {_FORMATS} file.")
_FOLDER = Kind("a folder with no world in it", f"Give a world's folder, or a {_FORMATS} file.")
_BEDROCK = Kind(
    "from Bedrock Edition, whose redstone differs from Java Edition's",
    f"Rebuild the machine in Java Edition, and save it as {_FORMATS}.",
)
_REGION = Kind("one region file of a world", _CUT_A_BOX)
_LEVEL = Kind("a world's level.dat, which holds no blocks", _CUT_A_BOX)
_MCEDIT = Kind("an MCEdit schematic, with the block numbers of 1.12 and before", _SAVE_AGAIN)
_DOWNLOAD_AGAIN = "Download the file itself again."
_EMPTY = Kind("empty", _DOWNLOAD_AGAIN)
_TAR = Kind("a tar archive", _UNPACK)
_PAGE = Kind("a web page", _DOWNLOAD_AGAIN)

_STARTS = {
    b"Rar!": Kind("a RAR archive", _UNPACK),
    b"7z\xbc\xaf": Kind("a 7-Zip archive", _UNPACK),
    b"\xfd7zXZ": Kind("an XZ archive", _UNPACK),
    b"BZh": Kind("a bzip2 archive", _UNPACK),
    b"\x28\xb5\x2f\xfd": Kind("a Zstandard archive", _UNPACK),
    b"PK\x03\x04": Kind("a ZIP file that is cut short", _DOWNLOAD_AGAIN),
    b"\x0a\xe5\xbb\x36": Kind("an Axiom blueprint", _SAVE_AGAIN),
    b"version https://git-lfs": Kind("a Git LFS pointer", "Fetch the file with `git lfs pull`."),
    b"<": _PAGE,
}
_HEAD_BYTES = 1 << 14
_TAR_MARK = slice(257, 262)
_BEDROCK_KEY = b"\x0e\x00format_version"  # Its NBT is little-endian, as this key's length shows.
_REGION_HEADER = 8192


def refusal(path: Path, kind: Kind) -> BadInput:
    """Make the error for a file that is not a structure."""
    return BadInput(f"{path} is {kind.what}.", fix=kind.fix, code="not_a_structure")


def by_content(path: Path) -> Kind | None:
    """Name a folder, or a file that is not Java Edition's NBT. None if it may be that."""
    if path.is_dir():
        files = [*path.glob("level.dat"), *path.glob("*/level.dat")]
        if any((file.parent / "db").is_dir() for file in files):
            return _BEDROCK
        return SAVE if files else _FOLDER
    with reading(path):
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        if head.startswith(b"PK") and zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                return _zip([f"/{name}".replace("\\", "/") for name in archive.namelist()])
        if region_position(path.name) or path.suffix == ".mca" or _is_region(head):
            return _REGION
        return _by_head(head, path.stat().st_size)


def by_tags(root: Compound) -> Kind | None:
    """Name NBT that is known not to be a structure of 1.13 or later."""
    if "Materials" in root or {"Blocks", "Data", "Width"} <= root.keys():
        return _MCEDIT
    return _LEVEL if isinstance(root.get("Data"), Compound) else None


def _zip(names: list[str]) -> Kind:
    if any("/db/CURRENT" in name or name.endswith(".mcstructure") for name in names):
        return _BEDROCK
    return SAVE if any(name.endswith("/level.dat") for name in names) else ZIP


def _is_region(head: bytes) -> bool:
    """A region's first chunk follows its header: a length under 16 MiB, and then zlib data."""
    chunk = head[_REGION_HEADER : _REGION_HEADER + 6]
    return head[:1] == b"\0" and chunk[:1] == b"\0" and chunk[4:] == b"\x02\x78"


def _by_head(head: bytes, size: int) -> Kind | None:
    with suppress(zlib.error):
        head = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(head, _HEAD_BYTES) or head
    if not size:
        return _EMPTY
    if head[_TAR_MARK] == b"ustar":
        return _TAR
    is_bedrock_level = int.from_bytes(head[4:8], "little") == size - 8 and head[8:11] == b"\n\0\0"
    if is_bedrock_level or (head[:1] == b"\n" and head[4:].startswith(_BEDROCK_KEY)):
        return _BEDROCK
    starts = head, head.lstrip()[:1]
    return next(
        (kind for mark, kind in _STARTS.items() if any(it.startswith(mark) for it in starts)), None
    )
