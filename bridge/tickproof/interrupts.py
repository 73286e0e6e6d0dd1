"""Deferring Ctrl-C until a short piece of work is complete."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Defer SIGINT and SIGTERM until the block ends. The block must not wait for anything."""
    arrived: list[int] = []
    try:
        with ExitStack() as restoring:
            if threading.current_thread() is threading.main_thread():  # Only it gets signals.
                for number in (signal.SIGINT, signal.SIGTERM):
                    if callable(handler := signal.getsignal(number)):
                        restoring.callback(signal.signal, number, handler)
                        signal.signal(number, lambda caught, _: arrived.append(caught))
            yield
    finally:
        if arrived:
            signal.raise_signal(arrived[0])
