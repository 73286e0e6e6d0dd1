"""What a client needs from a transport."""

import select
import socket
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol

Json = dict[str, Any]

CONNECT_SECONDS = 5.0


class Connection(Protocol):
    """One connection to a server, used by one thread at a time.

    After any error it must be closed: a late reply would answer the wrong request.
    """

    def exchange(
        self, requests: Mapping[str, bytes], deadline: float
    ) -> Iterator[tuple[str, Json]]:
        """Send requests, keyed by call id, in order. Yield each id with its response.

        Raises:
            OSError: The connection broke, or `time.monotonic` passed the deadline.
        """

    def is_reusable(self) -> bool:
        """Tell whether this idle connection can carry another request."""

    def close(self) -> None:
        """Close it for good. Closing again does nothing."""


def open_socket(host: str, port: int) -> socket.socket:
    """Connect with no delay on small writes."""
    sock = socket.create_connection((host, port), CONNECT_SECONDS)
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return sock


def readable_within(sock: socket.socket) -> Callable[[float], bool]:
    """Return a test of whether the peer sends anything, or hangs up, within so many seconds."""
    if sys.platform == "win32":
        return lambda seconds: bool(select.select([sock], [], [], seconds)[0])
    poller = select.poll()  # Unlike select, it takes descriptors above 1,023.
    poller.register(sock, select.POLLIN)
    return lambda seconds: bool(poller.poll(seconds * 1000))


def time_left(deadline: float) -> float:
    """Return the seconds until a deadline, or raise `TimeoutError` if it has passed."""
    left = deadline - time.monotonic()
    if left <= 0:
        raise TimeoutError("timed out")
    return left
