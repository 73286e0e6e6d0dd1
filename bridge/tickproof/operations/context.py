"""What an operation works with: a lab, a connection to it and a way to report progress."""

import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from tickproof.client import Client
    from tickproof.labs import Lab


class Context:
    """The first argument of every operation. Nothing is opened until it is asked for.

    With `for_model`, a page is kept short even when its `limit` is high.
    """

    def __init__(
        self,
        progress: Callable[[str], None] = lambda _: None,
        lab_name: str | None = None,
        *,
        transport: Literal["websocket", "rcon"] | None = None,
        call_id: str | None = None,
        for_model: bool = False,
    ) -> None:
        self.progress, self.lab_name, self.transport = progress, lab_name, transport
        self.call_id, self.for_model = call_id, for_model
        self._client: Client | None = None

    def lab(self) -> "Lab":
        """The chosen lab, or else the only one that is running."""
        from tickproof.labs import find_lab

        return find_lab(self.lab_name)

    def uses_lab(self) -> bool:
        """Whether `client()` leads to a lab, and not to TICKPROOF_URL."""
        return bool(self.lab_name) or not os.environ.get("TICKPROOF_URL")

    def client(self) -> "Client":
        """A connection to the chosen lab, else to TICKPROOF_URL, else to the only lab."""
        from tickproof.client import connect_from_env

        if self._client is None:
            from_environment = None if self.lab_name else connect_from_env()
            self._client = from_environment or self.lab().client(self.transport)
        return self._client

    def call(self, op: str, args: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Run a server operation. The result is its value with `receipt` added."""
        call_id, self.call_id = self.call_id, None
        reply = self.client().call(op, args, call_id=call_id)
        return {**reply.value, "receipt": reply.receipt.to_json()}

    def close(self) -> None:
        """Drop the connection. The next call makes a new one."""
        client, self._client = self._client, None
        if client is not None:
            client.close()
