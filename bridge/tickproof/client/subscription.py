"""Audit events as they happen."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self, cast

from tickproof.client.address import Address
from tickproof.client.calls import Outcome, Reply
from tickproof.client.connection import Connection, Json
from tickproof.client.errors import Unreachable
from tickproof.errors import BadInput

if TYPE_CHECKING:
    from tickproof.client.websocket import WebsocketConnection

_RECONNECT_PAUSE = 0.1


@dataclass(frozen=True)
class Gap:
    """Events that were not delivered, both ends included. The `events` operation has them."""

    first_seq: int
    last_seq: int


class Subscription:
    """A live feed for one reader. It outlasts a lost connection, and says what it missed.

    Attributes:
        cursor: The `seq` up to which every event has been delivered, filtered out or reported
            in a gap.
    """

    def __init__(self, address: Address, begin: Callable[[Connection], Outcome]) -> None:
        self._address = address
        self._begin = begin
        self._connection: WebsocketConnection | None = None
        self._closed = False
        self.cursor = self._connect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def next(self, timeout: float) -> Json | Gap | None:
        """Return the next event or gap, or None if there is none within `timeout` seconds.

        Raises:
            Unreachable: The connection broke, and the server was not back in that time.
        """
        if self._closed:
            raise BadInput("This subscription is closed.", fix="Subscribe again.")
        deadline = time.monotonic() + max(timeout, 0.001)
        while True:
            if self._connection is None:
                if gap := self._reconnect(deadline):
                    return gap
                continue
            try:
                return self._advance(self._connection.receive(deadline))
            except TimeoutError:
                return None
            except OSError:
                self._disconnect()

    def close(self) -> None:
        """End the subscription."""
        self._closed = True
        self._disconnect()

    def _advance(self, message: Json) -> Json | Gap:
        params: Json = message["params"]
        if message["method"] == "gap":
            self.cursor = params["last_seq"]
            return Gap(params["first_seq"], params["last_seq"])
        self.cursor = params["seq"]
        return params

    def _reconnect(self, deadline: float) -> Gap | None:
        while True:
            try:
                missed = Gap(self.cursor + 1, self._connect())
                break
            except Unreachable:
                if time.monotonic() + _RECONNECT_PAUSE > deadline:
                    raise
                time.sleep(_RECONNECT_PAUSE)
        self.cursor = missed.last_seq
        return missed if missed.first_seq <= missed.last_seq else None

    def _connect(self) -> int:
        """Subscribe on a new connection, and return the last `seq` before its first event."""
        self._connection = cast("WebsocketConnection", self._address.open())
        try:
            outcome = self._begin(self._connection)
            if not isinstance(outcome, Reply):
                raise outcome
        except BaseException as error:
            self._disconnect()
            if isinstance(error, OSError):
                raise Unreachable(f"Cannot subscribe at {self._address}: {error}") from error
            raise
        return int(outcome.value["after"])

    def _disconnect(self) -> None:
        if connection := self._connection:
            self._connection = None
            connection.close()
