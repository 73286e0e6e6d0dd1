"""Keeping Ctrl-C from cutting a short piece of work in two."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C and a polite kill until the block ends. It must not wait for anything."""
    arrived: list[int] = []
    try:
        with ExitStack() as restoring:
            if threading.current_thread() is threading.main_thread():  # No other gets signals.
                for number in (signal.SIGINT, signal.SIGTERM):
                    if callable(handler := signal.getsignal(number)):
                        restoring.callback(signal.signal, number, handler)
                        signal.signal(number, lambda caught, _: arrived.append(caught))
            yield
    finally:
        if arrived:
            signal.raise_signal(arrived[0])
