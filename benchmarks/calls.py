"""One call with its receipt and its trace, beside a bare round trip on a websocket."""

import json
import socket
from collections.abc import Iterator
from itertools import count
from typing import Any

from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from benchmarks.measure import Row, alternate, running_lab, seconds
from tickproof.client.connection import open_socket
from tickproof.labs import Lab

ARGS = {"command": "time query gametime"}
CALLS_PER_TURN = 200


class BareWebsocket:
    """The `websockets` protocol on a blocking socket, with no thread and nothing of our client."""

    def __init__(self, lab: Lab, sock: socket.socket) -> None:
        self._socket = sock
        self._ids = count()
        self._request = json.dumps({"jsonrpc": "2.0", "id": "%d", "method": "cmd", "params": ARGS})
        self._protocol = ClientProtocol(parse_uri(lab.url))
        handshake = self._protocol.connect()
        handshake.headers["Authorization"] = f"Bearer {lab.token}"
        self._protocol.send_request(handshake)
        self._exchange()

    def round_trip(self) -> None:
        """Send the request, and wait for its reply without decoding it."""
        self._protocol.send_text((self._request % next(self._ids)).encode())
        if b'"result"' not in self._exchange().data:
            raise RuntimeError("The server refused the baseline's request.")

    def _exchange(self) -> Any:
        self._socket.sendall(b"".join(self._protocol.data_to_send()))
        while not (events := self._protocol.events_received()):
            if not (data := self._socket.recv(1 << 16)):
                raise ConnectionError("the server hung up")
            self._protocol.receive_data(data)
        return events[0]


def rows() -> Iterator[Row]:
    """The baseline's server has the audit off, so it pays for neither a log nor a trace."""
    with running_lab() as lab, running_lab(audit=False) as plain, lab.client() as client:
        lab.open_run()
        uri = parse_uri(plain.url)
        with open_socket(uri.host, uri.port) as sock:
            bare = BareWebsocket(plain, sock)
            pairs = alternate(
                lambda: seconds(lambda: client.call("cmd", ARGS), CALLS_PER_TURN),
                lambda: seconds(bare.round_trip, CALLS_PER_TURN),
                turns=41,
                warm_up=50,
            )
    yield Row("One receipted, traced call", "A bare websocket round trip", 3, pairs)
