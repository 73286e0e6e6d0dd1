"""Ends a lab when the process that started it dies, however it dies.

Servers are started detached, so that they outlive a command. A harness's must not: a small process
waits on a pipe from it, and takes the lab down if that pipe closes unannounced.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_RELEASE = b"released"
_EXIT_SECONDS = 30


@contextmanager
def tethered(lab_name: str) -> Iterator[None]:
    """Take the lab of this name down if this process is killed within the block."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    watcher = subprocess.Popen(
        [sys.executable, "-m", __name__, lab_name],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=os.name == "posix",
        creationflags=flags,
    )
    try:
        yield
    finally:
        with suppress(subprocess.TimeoutExpired):
            watcher.communicate(_RELEASE, timeout=_EXIT_SECONDS)


def _watch(lab_name: str) -> None:
    if sys.stdin.buffer.read() != _RELEASE:
        from tickproof.labs import find_lab

        find_lab(lab_name).down(remove=True)


if __name__ == "__main__":
    _watch(sys.argv[1])
