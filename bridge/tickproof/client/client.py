"""The client: operations in, replies with receipts out."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Self

from tickproof.client.address import Address
from tickproof.client.calls import Args, Call, Outcome, Reply, given
from tickproof.client.connection import Connection
from tickproof.client.delivery import CallSender
from tickproof.client.errors import Refused, Unreachable
from tickproof.client.pool import Pool
from tickproof.client.subscription import Subscription
from tickproof.errors import BadInput
from tickproof.formats.trace import Trace

Tracer = Callable[[], AbstractContextManager[Trace | None]]
"""Gives the trace for a call, if there is one, and keeps it valid until the call is over."""

DEFAULT_TIMEOUT = 120.0
_WINDOW = 500  # Calls sent before we wait for replies. The server can queue many more.


class Client:
    """Calls one server. It connects when needed, again after a restart, and from any thread.

    A call whose reply is lost is resolved by its id. It is sent again only once the server has
    promised that the first copy will never run.
    """

    def __init__(
        self, address: Address, *, tracer: Tracer = nullcontext, actor: str = "operator"
    ) -> None:
        self.address = address
        self._tracer = tracer
        self._pool = Pool(address)
        self._sender = CallSender(self._pool, actor)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def round_trips(self) -> int:
        """How many times this client has waited for the server's replies."""
        return self._sender.round_trips

    def call(
        self,
        op: str,
        args: Args = None,
        *,
        call_id: str | None = None,
        timeout: float | None = None,
        traced: bool = True,
    ) -> Reply:
        """Run one operation. Arguments that are None are left out.

        `traced` is false only for the calls that open and close a run, which lie outside it.

        Raises:
            Refused: The server said no.
            Unreachable: The call did not run.
            OutcomeUnknown: The call may have run.
        """
        call = Call.build(op, args, call_id)
        tracer = self._tracer if traced else nullcontext
        (outcome,) = self._send([call], tracer, timeout, may_resend=call_id is None)
        if isinstance(outcome, Reply):
            return outcome
        raise outcome

    def batch(
        self, calls: Iterable[tuple[str, Args]], *, expect_revision: int | None = None
    ) -> Reply:
        """Run operations between the same two ticks, as one call with one receipt.

        With `expect_revision` it is refused if the world has changed since that revision. It
        raises what `call` raises.
        """
        items = [{"op": op, "args": given(args)} for op, args in calls]
        return self.call("batch", {"calls": items, "expect_revision": expect_revision})

    def pipeline(
        self, calls: Iterable[tuple[str, Args]], *, timeout: float | None = None
    ) -> list[Reply | Refused]:
        """Send calls in order without waiting for each reply. A refusal does not stop the rest.

        Returns:
            The reply or refusal of each call, in order.

        Raises:
            Unreachable: A call did not run.
            OutcomeUnknown: A call may have run.
        """
        built = [Call.build(op, args) for op, args in calls]
        answers: list[Reply | Refused] = []
        for start in range(0, len(built), _WINDOW):
            for outcome in self._send(built[start : start + _WINDOW], self._tracer, timeout):
                if not isinstance(outcome, Reply | Refused):
                    outcome.add_note(f"The {len(answers)} calls before this one were answered.")
                    raise outcome
                answers.append(outcome)
        return answers

    def subscribe(
        self, types: Sequence[str] | None = None, uuid: str | None = None
    ) -> Subscription:
        """Follow new audit events, on a connection of their own."""
        if self.address.scheme != "ws":
            raise BadInput(
                "RCON cannot carry a subscription.",
                fix="Connect by websocket, or poll the events operation.",
                code="unsupported",
            )

        def begin(connection: Connection) -> Outcome:
            call = Call.build("subscribe", {"types": types, "uuid": uuid})
            with self._tracer() as trace:
                return self._sender.deliver_on(connection, call, trace, _deadline(None))

        return Subscription(self.address, begin)

    def check(self) -> None:
        """Make sure that the server can be reached and accepts the token, without a call."""
        self._pool.give_back(self._pool.borrow())

    def close(self) -> None:
        """Close the connections. A later call connects again."""
        self._pool.close()

    def _send(
        self, calls: list[Call], tracer: Tracer, timeout: float | None, *, may_resend: bool = True
    ) -> list[Outcome]:
        with tracer() as trace:
            deadline = _deadline(timeout)
            outcomes = self._sender.deliver(calls, trace, deadline)
            # Calls that never arrived come last. The server refuses their ids from now on, so
            # they are sent again under new ones.
            arrived = len(calls)
            while arrived and isinstance(outcomes[arrived - 1], Unreachable):
                arrived -= 1
            if arrived < len(calls) and may_resend and time.monotonic() < deadline:
                again = [Call.build(call.op, call.args) for call in calls[arrived:]]
                outcomes[arrived:] = self._sender.deliver(again, trace, deadline)
        return outcomes


def connect(url: str, token: str, *, trace: Path | None = None, actor: str = "operator") -> Client:
    """Return a client for `ws://HOST:PORT` or `rcon://:PASSWORD@HOST:PORT`.

    Its calls are appended to `trace`, the trajectory.jsonl of an open run, under the name `actor`.

    Raises:
        BadInput: The address or token is malformed, or the trace does not exist.
    """
    address = Address.parse(url, token)
    if trace is None:
        return Client(address, actor=actor)
    if not trace.is_file():
        raise BadInput(
            f"There is no trace at {trace}.", fix="Name the trajectory.jsonl of an open run."
        )
    held = nullcontext(Trace(trace))
    return Client(address, tracer=lambda: held, actor=actor)


def connect_from_env(actor: str = "agent") -> Client | None:
    """Return a client for `TICKPROOF_URL`, `TICKPROOF_TOKEN` and `TICKPROOF_TRACE`, if set."""
    if not (url := os.environ.get("TICKPROOF_URL")):
        return None
    if not (token := os.environ.get("TICKPROOF_TOKEN")):
        raise BadInput("TICKPROOF_URL is set, but TICKPROOF_TOKEN is not.", fix="Set both.")
    trace = os.environ.get("TICKPROOF_TRACE")
    return connect(url, token, trace=Path(trace) if trace else None, actor=actor)


def _deadline(timeout: float | None) -> float:
    return time.monotonic() + (DEFAULT_TIMEOUT if timeout is None else timeout)
