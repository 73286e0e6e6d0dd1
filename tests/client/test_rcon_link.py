"""The traps of stock mcrcon, against a server that misbehaves on request."""

import socket
import socketserver
import struct
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tickproof.client import Refused, Unreachable, connect
from tickproof.client.rcon import Rcon
from tickproof.errors import BadInput

TOKEN = "tp_" + "t" * 43


def packet(request, body):
    return struct.pack("<iii", len(body) + 10, request, 0) + body + b"\0\0"


class Handler(socketserver.BaseRequestHandler):
    """Takes one packet a read, as the game does, and splits replies every 4,096 bytes."""

    def handle(self):
        self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError):
            while data := self.request.recv(1460):
                length, request, kind = struct.unpack_from("<iii", data)
                if length != len(data) - 4 or data[12:-2] == b"hang up":
                    return
                for reply in self.replies(request, kind, data[12:-2].decode()):
                    self.request.sendall(reply)

    def replies(self, request, kind, text):
        if kind == 3:
            return [packet(request if text == "secret" else -1, b"")]
        if kind != 2:
            return [packet(request, b"Unknown request")]
        match text.split(" "):
            case ["repeat", unit, count]:
                body = (unit * int(count)).encode()
                return [packet(request, body[at : at + 4096]) for at in range(0, len(body), 4096)]
            case ["late"]:
                time.sleep(0.2)
            case ["crossed"]:
                request += 1
            case ["garbage"]:
                return [b"HTTP/1.1 400 Bad Request\r\n"]
        return [packet(request, text.encode())]


@pytest.fixture(scope="module")
def port():
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


@pytest.fixture
def link(port):
    with Rcon("127.0.0.1", "secret", port) as link:
        yield link


@pytest.mark.parametrize(
    ("unit", "count"), [("a", 4095), ("a", 4096), ("a", 8192), ("a", 20_000), ("€", 5000)]
)
def test_a_long_reply_comes_whole_and_spills_into_no_other(link, unit, count):
    assert link.command(f"repeat {unit} {count}") == unit * count
    assert link.command("next") == "next"


def test_a_command_may_have_1446_bytes_and_no_more(link):
    assert link.command("é" * 723) == "é" * 723
    with pytest.raises(BadInput, match="1447 bytes"):
        link.command("é" * 723 + "a")


@pytest.mark.parametrize("command", ["hang up", "crossed", "garbage"])
def test_a_broken_reply_is_an_error_and_the_next_command_works(link, command):
    with pytest.raises(ConnectionError):
        link.command(command)

    assert link.command("next") == "next"


def test_a_late_reply_is_not_the_next_commands(link):
    link.timeout = 0.02
    with pytest.raises(TimeoutError):
        link.command("late")
    link.timeout = 10

    assert link.command("next") == "next"


def test_threads_may_make_and_share_a_link(port):
    with (
        ThreadPoolExecutor(8) as threads,
        threads.submit(Rcon, "127.0.0.1", "secret", port).result() as link,
    ):
        replies = list(threads.map(lambda n: link.command(f"repeat {n} 5000"), range(40)))

    assert replies == [str(n) * 5000 for n in range(40)]


def test_a_wrong_password_is_named(port):
    with pytest.raises(Refused, match="RCON password"):
        Rcon("127.0.0.1", "wrong", port).connect()


def test_a_server_without_the_mod_is_named_and_the_token_is_not(port):
    with pytest.raises(Unreachable, match="does not answer /tickproof") as error:
        connect(f"rcon://:secret@127.0.0.1:{port}", TOKEN).call("state")

    assert TOKEN not in str(error.value)
    assert "secret" not in str(error.value)
