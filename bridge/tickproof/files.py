"""Writing and hashing files, the same way on every platform."""

import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from tickproof.errors import BadInput, TickproofError

_BUSY_SECONDS = 10.0 if os.name == "nt" else 0.0
_RETRY_SECONDS = 0.002

_Result = TypeVar("_Result")


class HashMismatch(TickproofError):
    """A source served something other than the pinned file."""


def retry_if_busy(action: Callable[[], _Result]) -> _Result:
    """Do something to a file that another process may be using, and return its result.

    Windows refuses to replace, rename or delete a file while someone has it open, and to open one
    that is being replaced. Such a refusal passes, so there we try again for a bounded time.
    """
    deadline = time.monotonic() + _BUSY_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(_RETRY_SECONDS)
    return action()


def move(source: Path, target: Path) -> None:
    """Rename a file or folder in one step. A file at `target` is replaced."""
    retry_if_busy(lambda: source.replace(target))


def remove(path: Path) -> None:
    """Delete a file, or a folder with all that it holds. It may be missing."""
    if path.is_dir() and not path.is_symlink():
        retry_if_busy(lambda: shutil.rmtree(path))
    else:
        retry_if_busy(lambda: path.unlink(missing_ok=True))


@contextmanager
def replacing(path: Path, *, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the block ends without an error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
        move(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def write_atomic(path: Path, content: str | bytes) -> None:
    """Write a file so that a reader sees the old content or the new, never a part."""
    with replacing(path) as file:
        file.write(_encoded(content))


def write_private(path: Path, content: str | bytes) -> None:
    """Write a secret atomically, readable by its owner alone from the first byte.

    On Windows the file inherits its folder's access list, which is private in a user's profile.
    """
    with replacing(path, mode=0o600) as file:
        file.write(_encoded(content))


def require_new_folder(folder: Path) -> None:
    """Raise BadInput unless the folder is missing or empty, so that nothing is overwritten."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BadInput(f"{folder} is in the way.", fix="Name a new or empty folder.", code="exists")


def sha256_file(path: Path) -> str:
    """Return a file's SHA-256 in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sha256_tree(folder: Path) -> str:
    """Hash each file's path, size and SHA-256, sorted by path. Locks and logs are left out."""
    digest = hashlib.sha256()
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    for name, path in sorted(files.items()):
        if path.is_file() and path.suffix not in {".lock", ".log"} and not name.startswith("logs/"):
            digest.update(os.fsencode(f"{name}\0{path.stat().st_size}\0{sha256_file(path)}\n"))
    return digest.hexdigest()


def _encoded(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content
