"""Connections that threads take turns with."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tickproof.client.address import Address
from tickproof.client.connection import Connection


class Pool:
    """Lends each caller a connection of its own, so a long call never holds up another thread."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._idle: list[Connection] = []
        self._lock = threading.Lock()
        self._generation = 0

    @contextmanager
    def lend(self) -> Iterator[Connection]:
        """Lend a working connection, and take it back unless the block fails."""
        generation = self._generation
        connection = self._take_idle() or self._address.open()
        try:
            yield connection
        except BaseException:
            connection.close()
            raise
        with self._lock:
            if generation == self._generation:
                self._idle.append(connection)
            else:
                connection.close()

    def close(self) -> None:
        """Close the idle connections now, and the lent ones when they come back."""
        with self._lock:
            self._generation += 1
            while self._idle:
                self._idle.pop().close()

    def _take_idle(self) -> Connection | None:
        with self._lock:
            while self._idle:
                connection = self._idle.pop()
                if connection.is_fresh():
                    return connection
                connection.close()
        return None
