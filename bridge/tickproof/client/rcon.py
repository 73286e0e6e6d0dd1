"""A client for the game's own RCON protocol."""

import itertools
import socket as sockets
import struct
import threading

from mcrcon import MCRcon

from tickproof.client.connection import open_socket, readable_within
from tickproof.client.errors import Refused
from tickproof.errors import BadInput

MAX_COMMAND_BYTES = 1446

_COMMAND, _LOGIN, _UNKNOWN = 2, 3, 200
_HEADER = struct.Struct("<iii")
_PADDING = b"\0\0"
_EMPTY_PACKET = 10
_SPLIT_AT = 4096  # UTF-16 units, each at most 3 bytes of UTF-8.
_REFUSED_ID = -1


class Rcon(MCRcon):  # type: ignore[misc]  # mcrcon has no type annotations
    """An `MCRcon` that works in any thread, reads long replies whole and never mixes them up.

    Any error disconnects, since a late reply would become the next command's. The next command
    then connects again.
    """

    socket: sockets.socket | None

    def __init__(self, host: str, password: str, port: int, timeout: float = 10.0) -> None:
        # The base constructor installs a signal handler, which only the main thread may do.
        self.host, self.password, self.port, self.timeout = host, password, port, timeout
        self.socket = None
        self._ids = itertools.cycle(range(1, 1 << 16))
        self._lock = threading.RLock()

    def connect(self) -> None:
        """Connect and log in."""
        with self._lock:
            self.disconnect()
            self.socket = open_socket(self.host, self.port)
            self._send(_LOGIN, self.password)

    def command(self, command: str) -> str:
        """Run a command and return its whole reply."""
        size = len(command.encode())
        if size > MAX_COMMAND_BYTES:
            raise BadInput(
                f"The command has {size} bytes, and RCON takes {MAX_COMMAND_BYTES}.",
                fix="Send it with the cmd operation, which has no such limit.",
            )
        with self._lock:
            if not self.is_reusable():
                self.connect()
            return self._send(_COMMAND, command)

    def is_reusable(self) -> bool:
        """Tell whether the connection is open, with nothing left unread."""
        return self.socket is not None and not readable_within(self.socket)(0)

    def _send(self, out_type: int, out_data: str) -> str:
        try:
            request = self._write_packet(out_type, out_data)
            parts = [self._read_packet(request)[1]]
            if len(parts[0]) >= _SPLIT_AT:
                # A reply has no end marker, so ask something else and read up to its answer.
                # Sent any sooner, it could share a read with the command and break the connection.
                marker = self._write_packet(_UNKNOWN, "")
                while (packet := self._read_packet(request, marker))[0] == request:
                    parts.append(packet[1])
        except BaseException:
            self.disconnect()
            raise
        return b"".join(parts).decode(errors="replace")

    def _write_packet(self, kind: int, text: str) -> int:
        request, body = next(self._ids), text.encode()
        sock = self._connected_socket()
        sock.settimeout(self.timeout)
        sock.sendall(_HEADER.pack(_EMPTY_PACKET + len(body), request, kind) + body + _PADDING)
        return request

    def _read_packet(self, *expected: int) -> tuple[int, bytes]:
        length, request, _ = _HEADER.unpack(self._read(_HEADER.size))
        if not _EMPTY_PACKET <= length <= _EMPTY_PACKET + 3 * _SPLIT_AT:
            raise ConnectionError(f"what answered is not RCON: a packet of {length} bytes")
        body = self._read(length - _EMPTY_PACKET + len(_PADDING))
        if request == _REFUSED_ID:
            raise Refused(
                "The server refused the RCON password.",
                code="unauthorized",
                fix="Use rcon.password from the server's server.properties. "
                "In an address, percent-encode any % in it as %25.",
            )
        if request not in expected or not body.endswith(_PADDING):
            raise ConnectionError("the RCON reply is damaged, or belongs to another request")
        return request, body[: -len(_PADDING)]

    def _read(self, length: int) -> bytes:
        sock, data = self._connected_socket(), b""
        while len(data) < length:
            if hasattr(sockets, "TCP_QUICKACK"):
                # Otherwise each further packet of a reply waits 40 ms for our acknowledgement.
                sock.setsockopt(sockets.IPPROTO_TCP, sockets.TCP_QUICKACK, 1)
            piece = sock.recv(length - len(data))
            if not piece:
                raise ConnectionError("the server hung up")
            data += piece
        return data

    def _connected_socket(self) -> sockets.socket:
        if self.socket is None:
            raise ConnectionError("RCON is not connected")
        return self.socket
