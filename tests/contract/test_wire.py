"""The websocket itself: who gets in, and what is not a request."""

import json
import os
import time
import uuid

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support import wire

STRANGER = "tp_" + "x" * 43


def test_the_endpoint_file_describes_this_session(plot):
    folder = plot.lab.dir / "tickproof"
    endpoint, state = json.loads((folder / "endpoint.json").read_bytes()), plot.call("state")

    assert endpoint.keys() == {"version", "host", "port", "engine", "instance", "session", "pid"}
    assert all(endpoint[key] == state[key] for key in ("engine", "instance", "session"))
    assert plot.lab.token not in (folder / "state.json").read_text()


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_the_secrets_are_private(plot):
    for name in ("tickproof/evaluator.token", "server.properties"):
        assert (plot.lab.dir / name).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("way", ["no token", "wrong token", "browser"])
def test_the_handshake_is_refused(plot, way):
    attempts = {
        "no token": lambda: connect(plot.lab.url, proxy=None),
        "wrong token": lambda: wire.websocket(plot.lab, STRANGER),
        "browser": lambda: wire.websocket(plot.lab, origin="http://localhost"),
    }
    with pytest.raises(InvalidStatus) as refusal, attempts[way]():
        pass
    assert refusal.value.response.status_code in {401, 403}


def test_refused_handshakes_are_logged_but_cannot_flood_the_log(plot):
    cursor, start = plot.cursor(), time.monotonic()
    while not (denied := plot.events(cursor, "access_denied")):
        assert time.monotonic() < start + wire.WAIT
        for _ in range(5):
            with pytest.raises(InvalidStatus), wire.websocket(plot.lab, STRANGER):
                pass
        time.sleep(0.1)

    assert len(denied) <= 1 + time.monotonic() - start
    assert denied[0]["data"]["transport"] == "websocket"
    assert STRANGER not in json.dumps(denied)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "not json",
        "[]",
        '{"jsonrpc":"2.0","id":"a","method":"state"} trailing',
        '{"jsonrpc":"1.0","id":"a","method":"state"}',
        '{"jsonrpc":"2.0","method":"state"}',
        '{"jsonrpc":"2.0","id":"a"}',
        '{"jsonrpc":"2.0","id":"a b","method":"state"}',
        '{"jsonrpc":"2.0","id":1.5,"method":"state"}',
        '{"jsonrpc":"2.0","id":"a","method":"state","params":[]}',
        '{"jsonrpc":"2.0","id":"a","method":"answer","params":{"answer":NaN}}',
        pytest.param(wire.request("a" * 129, "state"), id="long id"),
        pytest.param(
            wire.request("a", "answer", answer=json.loads("[" * 70 + "]" * 70)), id="nesting"
        ),
        pytest.param("[" * 100_000, id="deep nesting"),
    ],
)
def test_what_is_not_a_request_is_refused_and_the_connection_lives(shared_lab, text):
    with wire.websocket(shared_lab) as link:
        refusal = wire.ask(link, text)["error"]["data"]
        assert (refusal["code"], refusal.get("receipt")) == ("bad_request", None)
        assert "result" in wire.ask(link, wire.request(str(uuid.uuid4()), "state"))


def test_a_message_past_the_limit_ends_only_its_own_connection(plot):
    with wire.websocket(plot.lab, compression=None) as link, pytest.raises(ConnectionClosed):
        wire.ask(link, " " * ((64 << 20) + 1))
    assert plot.call("state")["frozen"]


def test_an_integer_id_comes_back_as_an_integer(shared_lab):
    number = time.time_ns() // 1000
    with wire.websocket(shared_lab) as link:
        reply = wire.ask(link, json.dumps({"jsonrpc": "2.0", "id": number, "method": "state"}))

    assert (reply["jsonrpc"], reply["id"]) == ("2.0", number)
    assert str(reply["result"]["receipt"]["call"]) == str(number)


def test_pipelined_calls_run_in_the_order_of_arrival(plot):
    cursor, labels = plot.cursor(), [str(number) for number in range(1200)]
    replies = plot.client.pipeline(("mark", {"label": label}) for label in labels)
    marks = plot.events(cursor, "mark")

    assert [mark["data"]["label"] for mark in marks] == labels
    assert [mark["seq"] for mark in marks] == [reply.value["seq"] for reply in replies]
