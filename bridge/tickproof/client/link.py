"""A TCP connection whose every wait has a deadline, in as few system calls as can be."""

import os
import sys
import time

from tickproof.client.connection import open_socket, readable_within, time_left

_READ_BYTES = 1 << 16
_QUICK_SECONDS = 0.0005
_LONGEST_WAIT = 3600.0  # Seconds. A longer one could overflow the system call.


class Link:
    """A socket's own timeout would cost two more system calls for each read and write."""

    def __init__(self, host: str, port: int) -> None:
        self._socket = open_socket(host, port)
        self._socket.setblocking(False)
        self._peer_is_quick = False
        self._is_readable = readable_within(self._socket)

    def send(self, data: bytes, deadline: float) -> None:
        """Send all of it."""
        try:
            sent = self._socket.send(data)
        except BlockingIOError:
            sent = 0
        if sent < len(data):
            self._socket.settimeout(time_left(deadline))
            try:
                self._socket.sendall(memoryview(data)[sent:])
            finally:
                self._socket.setblocking(False)

    def receive(self, deadline: float) -> bytes:
        """Return what comes next, which is nothing once the peer has hung up."""
        start = time.monotonic()
        ready = self._peer_is_quick and self._watch(until=min(start + _QUICK_SECONDS, deadline))
        while not ready:
            ready = self._is_readable(min(time_left(deadline), _LONGEST_WAIT))
        self._peer_is_quick = time.monotonic() - start < 2 * _QUICK_SECONDS
        return self._socket.recv(_READ_BYTES)

    def is_quiet(self) -> bool:
        """Tell whether the peer has neither sent anything nor hung up."""
        return not self._is_readable(0)

    def close(self) -> None:
        """Hang up."""
        self._socket.close()

    def _watch(self, until: float) -> bool:
        """Wait without sleeping. A core that sleeps wakes slowly, and with cold caches."""
        while time.monotonic() < until:
            if self._is_readable(0):
                return True
            if sys.platform != "win32":
                os.sched_yield()
        return False
