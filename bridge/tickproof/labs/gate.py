"""A readers-writer lock across threads and processes, cheap enough to take on every call."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from tickproof.errors import Blocked

_TIMEOUT = 150.0  # Longer than a call may take by default.
_PAUSE = 0.002
_SLOTS = 256
_OPEN = os.O_RDWR | os.O_CREAT


class Gate:
    """Many may pass at once, or one may shut the others out.

    The operating system frees the locks of a process that dies. `filelock` has no shared lock
    that costs only microseconds.
    """

    def __init__(self, path: Path, guards: str) -> None:
        self._room = str(path)
        # Whoever waits to shut the gate holds the door, so that a stream of calls cannot starve it.
        self._door = f"{path}.door"
        self._guards = guards

    def passing(self) -> FileIO:
        """Keep the gate from being shut, until the file that this returns is closed."""
        return self._hold(exclusive=False)

    def shut(self) -> FileIO:
        """Wait for those who are passing, and hold back the rest until the file is closed."""
        return self._hold(exclusive=True)

    @contextmanager
    def shut_once(self) -> Iterator[None]:
        """Shut the gate, and leave none of its files behind."""
        with self.shut():
            try:
                yield
            finally:
                for path in (self._door, self._room):
                    with suppress(OSError):  # Windows keeps a file that is open.
                        Path(path).unlink()

    def _hold(self, *, exclusive: bool) -> FileIO:
        door = self._lock(self._door, exclusive)
        try:
            return FileIO(self._lock(self._room, exclusive))
        finally:
            os.close(door)

    def _lock(self, path: str, exclusive: bool) -> int:
        file = os.open(path, _OPEN, 0o600)
        try:
            if not _try_lock(file, exclusive):
                self._wait(file, exclusive)
        except BaseException:
            os.close(file)
            raise
        if exclusive and not os.fstat(file).st_nlink:  # Its last holder deleted it.
            os.close(file)
            return self._lock(path, exclusive)
        return file

    def _wait(self, file: int, exclusive: bool) -> None:
        deadline = time.monotonic() + _TIMEOUT
        while not _try_lock(file, exclusive):
            if time.monotonic() > deadline:
                raise Blocked(
                    f"Another command has been busy with {self._guards} for {_TIMEOUT:.0f} s.",
                    fix="Try again when it has finished.",
                    code="busy",
                )
            time.sleep(_PAUSE)


if sys.platform == "win32":
    import msvcrt

    def _try_lock(file: int, exclusive: bool) -> bool:
        # msvcrt has no shared lock, so a reader takes any one byte and a writer takes them all.
        for offset in range(1 if exclusive else _SLOTS):
            os.lseek(file, offset, os.SEEK_SET)
            try:
                msvcrt.locking(file, msvcrt.LK_NBLCK, _SLOTS if exclusive else 1)
            except PermissionError:
                continue
            return True
        return False

else:
    import fcntl

    def _try_lock(file: int, exclusive: bool) -> bool:
        try:
            fcntl.flock(file, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True
