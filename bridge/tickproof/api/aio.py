"""The asyncio API. Each call runs in a worker thread, so the event loop never waits."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AbstractContextManager, ExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar, Unpack

from tickproof.api.base import ProgramLike, Result
from tickproof.api.machine import AsyncPinMethods
from tickproof.api.methods import AsyncMethods
from tickproof.api.targets import Options, new_lab, running
from tickproof.client import Gap, Subscription, Unreachable
from tickproof.testing.pins import PinsLike

T = TypeVar("T")

_SLICE_SECONDS = 0.2


class AsyncSubscription:
    """A live feed of audit events, for one reader."""

    def __init__(self, subscription: Subscription) -> None:
        self._subscription = subscription
        self._reading: asyncio.Future[dict[str, Any] | Gap | None] | None = None

    async def next(self, timeout: float) -> dict[str, Any] | Gap | None:
        """Wait for the next event. A cancelled wait loses no event.

        Args:
            timeout: The most seconds to wait.

        Returns:
            The event, a `Gap` if some were missed, or None when the time is up.

        Raises:
            Unreachable: The connection broke, and could not be made again in time.
        """
        deadline = time.monotonic() + timeout
        while True:
            # Short reads, so that no thread outlasts a cancelled reader for long.
            left = deadline - time.monotonic()
            self._reading = self._reading or _in_thread(
                lambda: self._subscription.next(min(deadline - time.monotonic(), _SLICE_SECONDS))
            )
            await asyncio.wait([self._reading])
            done, self._reading = self._reading, None
            last = left <= _SLICE_SECONDS
            if isinstance(done.exception(), Unreachable) and not last:
                await asyncio.sleep(_SLICE_SECONDS / 2)
            elif done.result() is not None or last:
                return done.result()

    async def _finish_reading(self) -> None:
        if self._reading:
            await asyncio.gather(self._reading, return_exceptions=True)


class AsyncBridge(AsyncMethods, AsyncPinMethods):
    """Has the methods of `Bridge`, to be awaited. A cancelled call still runs, and is traced."""

    @asynccontextmanager
    async def subscribe(
        self, types: Sequence[str] | None = None, uuid: str | None = None
    ) -> AsyncIterator[AsyncSubscription]:
        """Follow new audit events in an `async with` block.

        Args:
            types: Only events of these types.
            uuid: Only events about this entity.

        Yields:
            A subscription. Read it with `await next(timeout)`.

        Raises:
            TickproofError: As for `Bridge.subscribe`.
        """
        async with _entered(lambda: self._target.client().subscribe(types, uuid)) as subscription:
            feed = AsyncSubscription(subscription)
            try:
                yield feed
            finally:
                await feed._finish_reading()

    def _do(self, work: Callable[[], Result]) -> Coroutine[Any, Any, Result]:
        return asyncio.to_thread(work)


@asynccontextmanager
async def async_lab(
    fixture: str | Path | None = None,
    *,
    program: ProgramLike = None,
    name: str | None = None,
    pins: PinsLike | None = None,
    **options: Unpack[Options],
) -> AsyncIterator[AsyncBridge]:
    """Start a fresh lab for the length of an `async with` block, as `tickproof.lab` does.

    It cleans up even if it is cancelled while the server starts.

    Args:
        fixture: A bundled fixture's name or a folder, or a structure file. Default: a void world.
        program: A public program's name, a file or a mapping. Default: the first public one.
        name: What the command line calls the lab. Default: a random name.
        pins: More names of pins and buses, as for `name_pins`.
        options: As for `tickproof up`.

    Yields:
        An `AsyncBridge` to the new lab.

    Raises:
        TickproofError: As for `tickproof.lab`.
    """
    async with _entered(lambda: new_lab(fixture, program, name, pins, options)) as target:
        yield AsyncBridge(target)


@asynccontextmanager
async def async_connect(
    lab: str | None = None, *, url: str | None = None, token: str | None = None
) -> AsyncIterator[AsyncBridge]:
    """Use a server that is running, and leave it running, as `tickproof.connect` does.

    Args:
        lab: A lab's name.
        url: In place of a lab, a server's address.
        token: The token to call with. A url needs one. Default: the lab's own.

    Yields:
        An `AsyncBridge` to that server.

    Raises:
        TickproofError: As for `tickproof.connect`.
    """
    async with _entered(lambda: running(lab, url, token)) as target:
        yield AsyncBridge(target)


@asynccontextmanager
async def _entered(make: Callable[[], AbstractContextManager[T]]) -> AsyncIterator[T]:
    """Enter and leave a blocking context manager in worker threads."""
    stack = ExitStack()
    try:
        yield await _uncancellable(lambda: stack.enter_context(make()))
    finally:
        await _uncancellable(stack.close)


async def _uncancellable(work: Callable[[], T]) -> T:
    """Run in a thread. A thread cannot be cancelled, so cancellation waits until it is done."""
    future, cancelled = _in_thread(work), None
    while not future.done():
        try:
            await asyncio.wait([future])
        except asyncio.CancelledError as error:
            cancelled = error
    if cancelled:
        raise cancelled from future.exception()
    return future.result()


def _in_thread(work: Callable[[], T]) -> "asyncio.Future[T]":
    return asyncio.get_running_loop().run_in_executor(None, work)
