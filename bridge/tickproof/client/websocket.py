"""JSON-RPC over a websocket.

The library's sans-I/O protocol runs over a plain socket here. Its ready-made client would add a
thread hop to every call and double the import time.
"""

import json
import logging
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress

from websockets.client import ClientProtocol
from websockets.exceptions import InvalidStatus
from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.protocol import State
from websockets.uri import parse_uri

from tickproof.client.connection import (
    CONNECT_SECONDS,
    Json,
    open_socket,
    readable_within,
    time_left,
)
from tickproof.client.errors import unauthorized

_MAX_REPLY_BYTES = 1 << 30
_READ_BYTES = 1 << 16
_LONGEST_WAIT = 1e6  # Seconds. A longer one could overflow the system call.
_REFUSING_STATUSES = (401, 403)

# At the debug level the library would log the handshake, and the token with it.
_logger = logging.getLogger(__name__)
_logger.setLevel(logging.INFO)


class WebsocketConnection:
    """An open, authorised websocket."""

    def __init__(self, url: str, token: str) -> None:
        uri = parse_uri(url)
        self._protocol = ClientProtocol(uri, max_size=_MAX_REPLY_BYTES, logger=_logger)
        self._messages: deque[bytes] = deque()
        self._fragments: list[bytes] = []
        self._socket = open_socket(uri.host, uri.port)
        self._is_readable = readable_within(self._socket)
        try:
            self._handshake(token)
        except BaseException:
            self._socket.close()
            raise

    def exchange(
        self, requests: Mapping[str, bytes], deadline: float
    ) -> Iterator[tuple[str, Json]]:
        """Send all requests at once, and yield the responses as they come."""
        self._require_open()
        for request in requests.values():
            self._protocol.send_text(request)
        self._flush(deadline)
        waiting = dict.fromkeys(requests)
        without_id: list[Json] = []  # Refusals of requests that the server could not read.
        notifications: list[bytes] = []
        while len(waiting) > len(without_id):
            text = self._next_message(deadline)
            message = _parse(text)
            if "method" in message:
                notifications.append(text)
            elif (call_id := message.get("id")) in waiting:
                del waiting[call_id]
                yield call_id, message
            else:
                without_id.append(message)
        self._messages.extendleft(reversed(notifications))
        yield from zip(waiting, without_id, strict=True)

    def receive(self, deadline: float) -> Json:
        """Return the next message. A timeout leaves the connection usable."""
        return _parse(self._next_message(deadline))

    def is_reusable(self) -> bool:
        """Tell whether this idle connection can carry another request."""
        return self._protocol.state is State.OPEN and not self._is_readable(0)

    def close(self) -> None:
        """Send a close frame if that needs no waiting, and close the socket."""
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
            with suppress(OSError):
                self._flush(deadline=0)
        self._socket.close()

    def _handshake(self, token: str) -> None:
        deadline = time.monotonic() + CONNECT_SECONDS
        request = self._protocol.connect()
        request.headers["Authorization"] = f"Bearer {token}"
        self._protocol.send_request(request)
        self._flush(deadline)
        while self._protocol.state is State.CONNECTING and not self._protocol.handshake_exc:
            self._read(deadline)
        error = self._protocol.handshake_exc
        if isinstance(error, InvalidStatus) and error.response.status_code in _REFUSING_STATUSES:
            raise unauthorized()
        if error:
            raise ConnectionError(f"what answered is not a Tickproof websocket: {error}")

    def _next_message(self, deadline: float) -> bytes:
        while not self._messages:
            self._require_open()
            self._read(deadline)
        return self._messages.popleft()

    def _read(self, deadline: float) -> None:
        self._socket.settimeout(min(time_left(deadline), _LONGEST_WAIT))
        data = self._socket.recv(_READ_BYTES)
        if not data:
            raise ConnectionError("the server hung up")
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                continue
            if event.opcode not in DATA_OPCODES:
                # A pong, or the answer to a close. If it fails, so will the next read.
                with suppress(OSError):
                    self._flush(deadline)
            elif event.fin and not self._fragments:
                self._messages.append(bytes(event.data))
            else:
                self._fragments.append(bytes(event.data))
                if event.fin:
                    self._messages.append(b"".join(self._fragments))
                    self._fragments.clear()

    def _flush(self, deadline: float) -> None:
        """Send what is queued. Past the deadline, send only what needs no waiting."""
        self._socket.settimeout(min(max(deadline - time.monotonic(), 0), _LONGEST_WAIT))
        self._socket.sendall(b"".join(self._protocol.data_to_send()))

    def _require_open(self) -> None:
        if self._protocol.state is not State.OPEN:
            raise ConnectionError(f"the websocket was closed: {self._protocol.close_rcvd}")


def _parse(text: bytes) -> Json:
    try:
        message = json.loads(text)
    except ValueError as error:
        raise ConnectionError(f"the server sent something other than JSON: {error}") from error
    if not isinstance(message, dict):
        raise ConnectionError("the server sent something other than a JSON-RPC message")
    return message
