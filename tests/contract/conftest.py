"""What every engine must do, seen through the bridge. Run it with `--engine` to try another."""

import hashlib
import secrets

import pytest

from tests.support.declared import check_result
from tests.support.plot import Plot
from tickproof.client import Client


@pytest.fixture(autouse=True)
def replies_are_as_declared(monkeypatch):
    """Check the value of every call against operations.json."""
    call = Client.call

    def checked_call(client, op, *args, **options):
        reply = call(client, op, *args, **options)
        check_result(op, reply.value, protocol=True)
        return reply

    monkeypatch.setattr(Client, "call", checked_call)


@pytest.fixture(params=["websocket", "rcon"])
def either(request, plot):
    """The plot, by way of each transport."""
    with plot.lab.client(request.param) as client:
        yield Plot(plot.lab, client)


@pytest.fixture
def grant(plot):
    """Makes a plot for a new token. With no arguments it is an agent's."""
    granted = {}

    def make(transport=None, **limits):
        token, name = f"tp_{secrets.token_urlsafe(32)}", f"guest{secrets.token_hex(3)}"
        digest = hashlib.sha256(token.encode()).hexdigest()
        plot.call("token.grant", name=name, sha256=digest, **limits)
        granted[name] = plot.lab.client(transport, token=token, actor="agent")
        return Plot(plot.lab, granted[name])

    yield make
    for client in granted.values():
        client.close()
    plot.client.pipeline(("token.revoke", {"name": name}) for name in granted)


@pytest.fixture
def needs(plot):
    """Skips the test on an engine that lacks a capability."""

    def check(capability):
        if capability not in plot.call("state")["capabilities"]:
            pytest.skip(f"this server lacks the capability {capability}")

    return check
