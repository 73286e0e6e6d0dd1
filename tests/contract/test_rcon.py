"""RCON: the game's own, and the commands that carry calls over it."""

import base64
import json
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import wire


@pytest.fixture
def console(plot):
    with wire.rcon(plot.lab) as link:
        yield link


@pytest.fixture
def ticket():
    return uuid.uuid4().hex


def encoded(op, **params):
    return base64.b64encode(wire.request(str(uuid.uuid4()), op, **params).encode()).decode()


def fetched(console, get):
    deadline = time.monotonic() + wire.WAIT
    while (reply := console.command(get)).endswith("pending>"):
        assert time.monotonic() < deadline
    return reply


def test_pieces_and_polls_may_be_repeated_and_are_not_logged(plot, console, ticket):
    cursor, text = plot.cursor(), encoded("mark", label="once")
    put, get = (f"tickproof {verb} {plot.lab.token} {ticket}" for verb in ("put", "get"))
    for offset, end in [(0, 10), (0, 10), (10, len(text)), (10, len(text))]:
        reply = console.command(f"{put} {offset} {len(text)} {text[offset:end]}")
        assert reply == f"<tp {ticket} ok {end}>"
    reply = fetched(console, f"{get} 0")
    *heading, piece = reply.removesuffix(">").split(" ")

    assert heading == ["<tp", ticket, "data", "0", str(len(piece))]
    assert console.command(f"{get} 0") == reply
    (logged,) = plot.events(cursor, "mark", "command")
    assert json.loads(base64.b64decode(piece))["result"]["value"] == {"seq": logged["seq"]}


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("put tp_wrong {ticket} 0 4 e30=", "unauthorized"),
        ("get tp_wrong {ticket} 0", "unauthorized"),
        ("get {token} {ticket} 0", "unknown_ticket"),
        ("put {token} {ticket} 0 2 e30=", "bad_request"),
        ("put {token} {ticket} zero 4 e30=", "bad_request"),
        ("put {token} {ticket} 0 999999999 e30=", "bad_request"),
    ],
)
def test_the_carrier_refuses(plot, console, ticket, command, code):
    reply = console.command("tickproof " + command.format(token=plot.lab.token, ticket=ticket))

    assert reply == f"<tp {ticket} error {code}>"


def test_a_ticket_belongs_to_its_token(plot, grant, console, ticket):
    text = encoded("state")
    console.command(f"tickproof put {plot.lab.token} {ticket} 0 {len(text)} {text}")
    other = grant().client.address.token

    assert console.command(f"tickproof get {other} {ticket} 0").endswith("unknown_ticket>")


def test_requests_and_replies_of_many_packets(plot):
    name = "é😀" * 4000
    item = f'{{Slot:0b,id:"stone",components:{{custom_data:{{a:"{name}"}}}}}}'
    with plot.lab.client("rcon") as client:
        type(plot)(plot.lab, client).cart(nbt=f"Items:[{item}]")
        listed = client.call("entities", {"nbt": True}).value

    assert listed == plot.call("entities", nbt=True)
    assert len(listed["entities"][0]["nbt"]) > len(name)


def test_eight_clients_never_get_each_others_replies(plot):
    with plot.lab.client("rcon") as client, ThreadPoolExecutor(8) as threads:
        found = threads.map(lambda n: client.call("answer", {"answer": n}), range(80))
        replies = list(found)

    expected = plot.client.pipeline(("answer", {"answer": n}) for n in range(80))
    assert [r.value["sha256"] for r in replies] == [r.value["sha256"] for r in expected]


def test_the_commands_for_people(plot, console):
    cursor = plot.cursor()

    assert "ready" in console.command("tickproof status")
    console.command("tickproof mark by hand")
    console.command("tickproof phase post")

    assert plot.call("state")["phase"] == "post"
    assert [mark["data"] for mark in plot.events(cursor, "mark")] == [{"label": "by hand"}]
    assert "experiment" in console.command("tickproof phase nowhere")
    assert plot.call("state")["phase"] == "post"
