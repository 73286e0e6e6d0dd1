"""An exclusive lock on an open file, released when the file is closed or its holder dies.

The trace takes it twice for every call. `filelock` would need a second file in the run's folder
and imports asyncio, which every CLI call would pay for.
"""

import os
import sys
import time

from tickproof.errors import Blocked

_TIMEOUT_SECONDS = 60.0
_RETRY_SECONDS = 0.0005

if sys.platform == "win32":
    import msvcrt

    # Windows locks keep readers out too, so lock a byte that no file will reach.
    _FAR_BYTE = 1 << 40

    def _acquire(file: int) -> None:
        os.lseek(file, _FAR_BYTE, os.SEEK_SET)
        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _acquire(file: int) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def lock(file: int, name: str | os.PathLike[str]) -> None:
    """Take the lock of a file descriptor. The position in the file is undefined afterwards."""
    deadline = None
    while True:
        try:
            return _acquire(file)
        except (BlockingIOError, PermissionError) as error:
            deadline = deadline or time.monotonic() + _TIMEOUT_SECONDS
            if time.monotonic() > deadline:
                raise Blocked(
                    f"Another process has kept {name} locked for {_TIMEOUT_SECONDS:.0f} s.",
                    fix="End that process, or let it go on if it is suspended.",
                ) from error
            time.sleep(_RETRY_SECONDS)
