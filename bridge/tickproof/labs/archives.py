"""Unpack a ZIP that someone else made, without letting it write anywhere else."""

import lzma
import secrets
import shutil
import stat
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from tickproof.errors import BadInput
from tickproof.files import move

MAX_BYTES = 8 << 30
MAX_ENTRIES = 200_000
# Region files are mostly padding and shrink a hundredfold; Deflate's own limit is about 1,030.
MAX_RATIO = 500
_ALWAYS_ALLOWED_BYTES = 64 << 20

_DEVICES = {"con", "prn", "aux", "nul"} | {f"{p}{n}" for p in ("com", "lpt") for n in range(1, 10)}
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def unpack_zip(archive: Path, destination: Path) -> None:
    """Unpack `archive` into a new or empty folder: all of it, or nothing.

    Raises:
        BadInput: The archive is damaged, too large when unpacked, or has an entry that is
            absolute, leaves the folder, is a link or is there twice.
    """
    if destination.exists() and (destination.is_file() or any(destination.iterdir())):
        raise BadInput(f"{destination} is in the way.", fix="Name a new folder.", code="exists")
    partial = destination.with_name(f".{destination.name}.{secrets.token_hex(4)}.part")
    try:
        with zipfile.ZipFile(archive) as source:
            _check_size(archive, source.infolist())
            entries = _checked_entries(archive, source.infolist())
            partial.mkdir(parents=True)
            for name, entry in entries.items():
                _extract(source, entry, partial / name)
        if destination.exists():
            destination.rmdir()
        move(partial, destination)
    except (*_DAMAGE, OSError) as error:
        raise BadInput(f"Could not unpack {archive}: {error}", code="bad_archive") from error
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _check_size(archive: Path, entries: list[zipfile.ZipInfo]) -> None:
    # zipfile never yields more than an entry declares, so the declared sizes can be trusted.
    size = sum(entry.file_size for entry in entries)
    limit = min(MAX_BYTES, max(_ALWAYS_ALLOWED_BYTES, MAX_RATIO * archive.stat().st_size))
    if size > limit:
        raise _unsafe(archive, f"it unpacks to {size:,} bytes, and {limit:,} are allowed")
    if len(entries) > MAX_ENTRIES:
        raise _unsafe(archive, f"it has {len(entries):,} entries, and {MAX_ENTRIES:,} are allowed")


def _checked_entries(archive: Path, entries: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    checked: dict[str, zipfile.ZipInfo] = {}
    seen: set[str] = set()
    for entry in entries:
        # Windows' rules are the stricter ones, and an archive should mean the same everywhere.
        path = PureWindowsPath(entry.filename)
        if problem := _problem(entry, path):
            raise _unsafe(archive, f"its entry {entry.filename!r} {problem}")
        name = path.as_posix()
        if name.casefold() in seen and not _is_folder(entry):
            raise _unsafe(archive, f"its entry {entry.filename!r} is there twice")
        seen.add(name.casefold())
        checked[name] = entry
    return checked


def _problem(entry: zipfile.ZipInfo, path: PureWindowsPath) -> str | None:
    if path.anchor:
        return "is an absolute path"
    if any(not part.strip(". ") for part in path.parts):
        return "leaves the folder"
    if any(":" in part or part.partition(".")[0].lower() in _DEVICES for part in path.parts):
        return "names a device or stream on Windows"
    if stat.S_IFMT(entry.external_attr >> 16) not in {0, stat.S_IFREG, stat.S_IFDIR}:
        return "is a link or other special file"
    return None


def _is_folder(entry: zipfile.ZipInfo) -> bool:
    return entry.filename.endswith(("/", "\\"))


def _extract(source: zipfile.ZipFile, entry: zipfile.ZipInfo, target: Path) -> None:
    if _is_folder(entry):
        target.mkdir(parents=True, exist_ok=True)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with source.open(entry) as content, target.open("xb") as file:
        shutil.copyfileobj(content, file)


def _unsafe(archive: Path, reason: str) -> BadInput:
    return BadInput(
        f"Refusing to unpack {archive}: {reason}.",
        fix="Pack it again with only plain files under relative paths.",
        code="unsafe_archive",
    )
