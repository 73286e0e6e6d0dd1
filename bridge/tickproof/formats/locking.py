"""An exclusive lock on a file, released by the system if its holder dies.

The trace takes it twice for every call. `filelock` would need a second file in the run's folder
and imports asyncio, which every CLI call would pay for.
"""

import os
import sys
import time

from tickproof.errors import Blocked

_TIMEOUT_SECONDS = 60.0
_RETRY_SECONDS = 0.0005
_OPEN = os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0)

if sys.platform == "win32":
    import msvcrt

    # Windows locks keep readers out too, so lock a byte that no file will reach.
    _FAR_BYTE = 1 << 40

    def _acquire(file: int) -> None:
        os.lseek(file, _FAR_BYTE, os.SEEK_SET)
        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)

    def _release(file: int) -> None:
        os.lseek(file, _FAR_BYTE, os.SEEK_SET)
        msvcrt.locking(file, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _acquire(file: int) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _release(file: int) -> None:
        fcntl.flock(file, fcntl.LOCK_UN)


def open_locked(path: str, *, create: bool = False) -> int:
    """Return a descriptor that reads and appends, once it holds the file's lock."""
    file = os.open(path, _OPEN | os.O_CREAT if create else _OPEN, 0o666)
    try:
        if not _is_acquired(file):
            _wait(file, path)
    except BaseException:
        os.close(file)
        raise
    return file


def close_locked(file: int) -> None:
    """Give the lock up, which closing alone would not if the process had forked meanwhile."""
    try:
        _release(file)
    finally:
        os.close(file)


def append(file: int, data: bytes) -> None:
    """Write all of it, or raise OSError."""
    written = os.write(file, data)
    while written < len(data):
        written += os.write(file, data[written:])


def _is_acquired(file: int) -> bool:
    try:
        _acquire(file)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _wait(file: int, path: str) -> None:
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while not _is_acquired(file):
        if time.monotonic() > deadline:
            raise Blocked(
                f"Another process has kept {path} locked for {_TIMEOUT_SECONDS:.0f} s.",
                fix="End that process, or let it go on if it is suspended.",
            )
        time.sleep(_RETRY_SECONDS)
