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
    """One link to a server, used by one thread at a time.

    After any error it must be closed: a late reply would answer the wrong request.
    """

    def exchange(
        self, requests: Mapping[str, bytes], deadline: float
    ) -> Iterator[tuple[str, Json]]:
        """Send requests, keyed by call id, in order. Yield each id with its response.

        Raises:
            OSError: The link broke, or `time.monotonic` passed the deadline.
        """

    def is_fresh(self) -> bool:
        """Tell whether this idle link can carry another request."""

    def close(self) -> None:
        """Hang up. It may be repeated, and the link is never fresh again."""


def open_socket(host: str, port: int) -> socket.socket:
    """Connect with no delay on small writes."""
    # As text, even 127.0.0.1 would load the codec for international names.
    name = host.encode() if host.isascii() else host
    link = socket.create_connection((name, port), CONNECT_SECONDS)  # type: ignore[arg-type]
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return link


def readable_within(link: socket.socket) -> Callable[[float], bool]:
    """Return a test of whether the peer sends anything, or hangs up, within so many seconds."""
    if sys.platform == "win32":
        return lambda seconds: bool(select.select([link], [], [], seconds)[0])
    poller = select.poll()  # Unlike select, it takes descriptors above 1,023.
    poller.register(link, select.POLLIN)
    return lambda seconds: bool(poller.poll(seconds * 1000))


def time_left(deadline: float) -> float:
    """Return the seconds until a deadline, or raise `TimeoutError` if it has passed."""
    left = deadline - time.monotonic()
    if left <= 0:
        raise TimeoutError("timed out")
    return left
