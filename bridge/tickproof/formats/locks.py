"""File locks between threads and processes. The system releases those of a process that dies."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from itertools import count, takewhile
from pathlib import Path

from tickproof.errors import Blocked

_TIMEOUT_SECONDS = 150.0  # Longer than a call may take by default.
_RETRY_SECONDS = 0.001
_APPEND = os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0)

if sys.platform == "win32":
    import msvcrt

    # On Windows nobody else can read a locked byte, and `filelock` would lock the first one.
    _UNUSED_BYTE = 1 << 40

    def _try_lock(file: int) -> bool:
        os.lseek(file, _UNUSED_BYTE, os.SEEK_SET)
        with suppress(PermissionError):
            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
            return True
        return False

    def _unlock(file: int) -> None:
        os.lseek(file, _UNUSED_BYTE, os.SEEK_SET)
        msvcrt.locking(file, msvcrt.LK_UNLCK, 1)

else:
    from filelock import lock_descriptor
    from filelock import unlock_descriptor as _unlock

    def _try_lock(file: int) -> bool:
        return lock_descriptor(file, blocking=False)


class LockedFile:
    """An open file with an exclusive lock on it, which ends with the `with` block."""

    def __init__(self, path: str | Path, what: str, *, create: bool = True) -> None:
        """Open the file and wait for its lock. `what` names the thing that it guards, in errors.

        Raises:
            Blocked: The lock was not released in time.
            OSError: The file cannot be opened.
        """
        self.descriptor = os.open(path, _APPEND | os.O_CREAT if create else _APPEND, 0o666)
        try:
            deadline = time.monotonic() + _TIMEOUT_SECONDS
            while not _try_lock(self.descriptor):
                if time.monotonic() > deadline:
                    raise Blocked(
                        f"Another command has been busy with {what} for {_TIMEOUT_SECONDS:.0f} s.",
                        fix="Try again when it has finished, or end it if it is suspended.",
                        code="busy",
                    )
                time.sleep(_RETRY_SECONDS)
        except BaseException:
            os.close(self.descriptor)
            raise

    def __enter__(self) -> int:
        return self.descriptor

    def __exit__(self, *_: object) -> None:
        try:
            _unlock(self.descriptor)  # Closing is not enough if the process has forked meanwhile.
        finally:
            os.close(self.descriptor)


class ReadWriteLock:
    """A lock for many readers or one writer. A writer that waits holds back new readers.

    Each reader locks a numbered file of its own, and may pick it only while it holds the main
    file. A writer keeps the main file and waits for every numbered one. The SQLite lock of
    `filelock` does the same job, but takes longer than the call that it would guard.
    """

    def __init__(self, path: Path, what: str) -> None:
        self._path = str(path)
        self._what = what

    def shared(self) -> FileIO:
        """Take the lock as a reader, until the returned file is closed."""
        with LockedFile(self._path, self._what):
            files = self._reader_files()
            while not _try_lock((file := FileIO(next(files), "a")).fileno()):
                file.close()
            return file

    def exclusive(self) -> ExitStack:
        """Take the lock as the writer, until the returned context ends."""
        with ExitStack() as held:
            held.enter_context(LockedFile(self._path, self._what))
            for path in takewhile(os.path.exists, self._reader_files()):
                held.enter_context(LockedFile(path, self._what))
            return held.pop_all()

    def _reader_files(self) -> Iterator[str]:
        return (f"{self._path}.{number}" for number in count())


@contextmanager
def temporary_lock(path: Path, what: str) -> Iterator[None]:
    """Hold an exclusive lock on a file that is deleted afterwards. Raises as `LockedFile` does."""
    while True:
        with LockedFile(path, what) as file:
            if os.fstat(file).st_nlink:  # Otherwise the last holder deleted it while we waited.
                try:
                    yield
                finally:
                    with suppress(OSError):  # Windows cannot delete a file that is open.
                        path.unlink()
                return
