"""An exclusive lock on an open file, released by the system if its holder dies.

The trace takes it twice for every call. `filelock` would need a second file in the run's folder
and imports asyncio, which every CLI call would pay for.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from tickproof.errors import Blocked

_TIMEOUT_SECONDS = 60.0
_RETRY_SECONDS = 0.0005

if sys.platform == "win32":
    import msvcrt

    # Windows locks keep readers out too, so lock a byte that no file will reach.
    _FAR_BYTE = 1 << 40

    def _acquire(file: BinaryIO) -> None:
        file.seek(_FAR_BYTE)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

    def _release(file: BinaryIO) -> None:
        file.seek(_FAR_BYTE)
        msvcrt.locking(file.fileno(), msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _acquire(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _release(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_UN)


@contextmanager
def locked(file: BinaryIO) -> Iterator[None]:
    """Hold the file's lock. The position in the file is undefined afterwards."""
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while True:
        try:
            _acquire(file)
            break
        except (BlockingIOError, PermissionError) as error:
            if time.monotonic() > deadline:
                raise Blocked(
                    f"Another process has kept {file.name} locked for {_TIMEOUT_SECONDS:.0f} s.",
                    fix="End that process, or let it go on if it is suspended.",
                ) from error
            time.sleep(_RETRY_SECONDS)
    try:
        yield
    finally:
        _release(file)
