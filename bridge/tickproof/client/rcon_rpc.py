"""JSON-RPC carried over RCON by the `tickproof put` and `tickproof get` commands."""

import base64
import json
import re
import secrets
import time
from collections.abc import Iterator, Mapping

from tickproof.client.connection import Json, time_left
from tickproof.client.errors import unauthorized
from tickproof.client.rcon import MAX_COMMAND_BYTES, Rcon

_FIRST_PAUSE, _LONGEST_PAUSE = 0.0002, 0.05
_MAX_MISSES = 50
_PROBE_TICKET = "hello"
_ANSWER = re.compile(r"<tp (\S+) ([^<>]+)>")


class RconRpcConnection:
    """A logged-in RCON connection to a server that has the mod."""

    def __init__(self, host: str, port: int, password: str, token: str) -> None:
        self._token = token
        self._rcon = Rcon(host, password, port)
        # Find a missing mod or a wrong token now, before any call is sent.
        try:
            reply = self._ask("get", _PROBE_TICKET, "0", time.monotonic() + self._rcon.timeout)
            if reply == ["error", "unauthorized"]:
                raise unauthorized()
        except BaseException:
            self.close()
            raise

    def exchange(
        self, requests: Mapping[str, bytes], deadline: float
    ) -> Iterator[tuple[str, Json]]:
        """Send the requests one by one, yielding each response."""
        for call_id, request in requests.items():
            ticket = secrets.token_hex(8)
            try:
                self._upload(ticket, base64.b64encode(request).decode(), deadline)
            except _NotQueued as refusal:
                yield call_id, refusal.response
            else:
                yield call_id, self._download(ticket, deadline)

    def is_reusable(self) -> bool:
        """Tell whether this idle connection can carry another request."""
        return self._rcon.is_reusable()

    def close(self) -> None:
        """Disconnect."""
        self._rcon.disconnect()

    def _upload(self, ticket: str, text: str, deadline: float) -> None:
        total = len(text)
        size = MAX_COMMAND_BYTES - len(f"tickproof put {self._token} {ticket} {total} {total} ")
        for offset in range(0, total, size):
            piece = text[offset : offset + size]
            match self._ask("put", ticket, f"{offset} {total} {piece}", deadline):
                case ["ok", _]:
                    pass
                case ["error", code] if offset == 0:
                    raise _NotQueued(code)
                case reply:
                    raise ConnectionError(f"the upload broke off: {' '.join(reply)}")

    def _download(self, ticket: str, deadline: float) -> Json:
        pieces: list[str] = []
        received, pause = 0, _FIRST_PAUSE
        while True:
            match self._ask("get", ticket, str(received), deadline):
                case ["data", offset, total, piece] if offset == str(received):
                    pieces.append(piece)
                    received += len(piece)
                    if total == str(received):
                        return _decode("".join(pieces))
                case ["error", code]:
                    raise ConnectionError(f"the reply could not be fetched: {code}")
                case _:
                    time.sleep(pause)
                    pause = min(pause * 2, _LONGEST_PAUSE)

    def _ask(self, verb: str, ticket: str, arguments: str, deadline: float) -> list[str]:
        """Repeat a command until its answer comes: all RCON clients share one reply buffer."""
        for _ in range(_MAX_MISSES):
            self._rcon.timeout = time_left(deadline)
            reply = self._rcon.command(f"tickproof {verb} {self._token} {ticket} {arguments}")
            for answer in _ANSWER.finditer(reply):
                if answer[1] == ticket:
                    return answer[2].split(" ")
        # The reply is not quoted: the game's syntax errors repeat the command, token and all.
        raise ConnectionError("RCON works, but the server does not answer /tickproof")


class _NotQueued(Exception):
    def __init__(self, code: str) -> None:
        data = {"code": code, "fix": "Check the token; if the server is busy, try again."}
        self.response = {"error": {"message": f"The server refused: {code}.", "data": data}}


def _decode(text: str) -> Json:
    try:
        response: Json = json.loads(base64.b64decode(text, validate=True))
    except ValueError as error:
        raise ConnectionError(f"the reply is damaged: {error}") from error
    return response
