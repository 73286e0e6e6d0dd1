"""Empties the folder of an embedded server while its process waits, so that it starts anew."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tickproof.errors import TickproofError
from tickproof.files import remove
from tickproof.labs.engine import Launch
from tickproof.labs.sim import JAR

_REQUESTED, _WAITING = "standby.requested", "standby.waiting"
_POLL_SECONDS = 0.0005
_WAIT_SECONDS = 5.0


@contextmanager
def emptied(launch: Launch, stop: Callable[[], bool]) -> Iterator[None]:
    """Stop the server but not its process, and delete all but its jar. It starts after the block.

    Args:
        launch: The server.
        stop: Asks the server to stop, and tells whether that reached it.

    Raises:
        TickproofError: The server did not stop in order.
    """
    requested, waiting = launch.dir / _REQUESTED, launch.dir / _WAITING
    requested.touch()
    deadline = time.monotonic() + (_WAIT_SECONDS if stop() else 0)
    while not waiting.exists():
        if time.monotonic() > deadline:
            remove(requested)
            raise TickproofError("The server did not stop for its reset.", code="reset_failed")
        time.sleep(_POLL_SECONDS)
    for path in launch.dir.iterdir():
        if path.name not in {JAR, _WAITING}:
            remove(path)
    if sys.platform != "win32":  # There the process would write on at its old place in the file.
        launch.log.write_bytes(b"")
    yield
    remove(waiting)
