"""Ends a lab or an agent when the process that started it dies, however it dies.

Servers are started detached, so that they outlive a command. A harness's server must not outlive
the harness. So a small process waits on a pipe from the harness, and takes the lab down if the pipe
closes before the harness has released it.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from tickproof.labs.detached import start_detached

if TYPE_CHECKING:
    import psutil

_RELEASE = b"released"
_EXIT_SECONDS = 30


@contextmanager
def kill_on_exit(target: "str | psutil.Process") -> Iterator[None]:
    """End the lab of this name, or this child process, if we are killed within the block."""
    words = [target] if isinstance(target, str) else [str(target.pid), repr(target.create_time())]
    watcher = start_detached(
        [sys.executable, "-m", __name__, *words],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        yield
    finally:
        with suppress(subprocess.TimeoutExpired):
            watcher.communicate(_RELEASE, timeout=_EXIT_SECONDS)


def _end_lab(name: str) -> None:
    from tickproof.labs import find_lab

    find_lab(name).down(remove=True)


def _end_process(pid: str, created: str) -> None:
    import psutil

    process = psutil.Process(int(pid))
    if process.create_time() == float(created):  # Otherwise the id has been reused.
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                member.kill()


if __name__ == "__main__" and sys.stdin.buffer.read() != _RELEASE:
    match sys.argv[1:]:
        case [name]:
            _end_lab(name)
        case [pid, created]:
            _end_process(pid, created)
