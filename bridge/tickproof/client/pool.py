"""A pool of connections to one server."""

import threading
from weakref import WeakSet

from tickproof.client.address import Address
from tickproof.client.connection import Connection


class Pool:
    """Lends each caller a connection of its own, so a long call never holds up another thread."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._idle: list[Connection] = []
        self._current: WeakSet[Connection] = WeakSet()  # Opened since the last close.
        self._lock = threading.Lock()
        self._generation = 0

    def borrow(self) -> Connection:
        """Return a working connection, to be given back even if it was closed."""
        with self._lock:
            while self._idle:
                connection = self._idle.pop()
                if connection.is_reusable():
                    return connection
                connection.close()
            generation = self._generation
        connection = self._address.open()
        with self._lock:
            if generation == self._generation:
                self._current.add(connection)
        return connection

    def give_back(self, connection: Connection) -> None:
        """Keep a connection for the next caller, unless the pool was closed meanwhile."""
        with self._lock:
            if connection in self._current:
                self._idle.append(connection)
            else:
                connection.close()

    def close(self) -> None:
        """Close the idle connections now, and the lent ones when they come back."""
        with self._lock:
            self._generation += 1
            self._current.clear()
            while self._idle:
                self._idle.pop().close()
