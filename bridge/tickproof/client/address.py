"""Where a server listens, and how to get a connection to it."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote, urlsplit

from tickproof.client.connection import Connection
from tickproof.client.errors import Unreachable
from tickproof.errors import BadInput

_DEFAULT_PORTS = {"ws": 25590, "rcon": 25575}
_TOKEN = re.compile(r"[A-Za-z0-9_-]{1,256}")


@dataclass(frozen=True)
class Address:
    """A server's transport, host, port and credentials. Printing it shows no secret."""

    scheme: str
    host: str
    port: int
    token: str = field(repr=False)
    password: str = field(default="", repr=False)

    @classmethod
    def parse(cls, url: str, token: str) -> Self:
        """Read `ws://HOST:PORT`, a bare `HOST:PORT`, or `rcon://:PASSWORD@HOST:PORT`."""
        if not _TOKEN.fullmatch(token := token.strip()):
            raise BadInput(
                "That is not a Tickproof token.",
                fix="A token starts with tp_. The server keeps one in tickproof/evaluator.token.",
            )
        # The password is cut out first, since a `#`, `/` or `?` in it would end the host's part.
        scheme, _, rest = (url if "://" in url else f"ws://{url}").partition("://")
        login, _, place = rest.rpartition("@")
        try:
            parts = urlsplit(f"{scheme}://{place}")
            port = parts.port or _DEFAULT_PORTS.get(parts.scheme)
        except ValueError:
            port = None
        if not (port and parts.scheme in _DEFAULT_PORTS and parts.hostname):
            raise BadInput(
                "The server's address cannot be read.",
                fix="Write it as ws://HOST:PORT or rcon://:PASSWORD@HOST:PORT.",
            )
        return cls(parts.scheme, parts.hostname, port, token, unquote(login.partition(":")[2]))

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}:{self.port}"

    def open(self) -> Connection:
        """Connect and present the token."""
        try:
            if self.scheme == "rcon":
                from tickproof.client.rcon_rpc import RconRpcConnection

                return RconRpcConnection(self.host, self.port, self.password, self.token)
            from tickproof.client.websocket import WebsocketConnection

            return WebsocketConnection(str(self), self.token)
        except (OSError, UnicodeError) as error:
            raise Unreachable(f"Cannot reach the server at {self}: {error}") from error
