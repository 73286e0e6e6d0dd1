"""A call id runs once, whatever happens to the connection."""

import time
import uuid

import pytest

from tests.support import wire
from tests.support.plot import CART, SPOT, words
from tickproof.client import Refused

SUMMON = {"command": f"summon {CART} {words(SPOT)}"}


@pytest.fixture
def call_id():
    return f"test:{uuid.uuid4()}"


def code_of(client, *call, call_id):
    with pytest.raises(Refused) as refusal:
        client.call(*call, call_id=call_id)
    assert refusal.value.receipt is None
    return refusal.value.code


def test_a_repeat_gets_the_first_reply_and_does_not_run(either, call_id):
    first = either.client.call("cmd", SUMMON, call_id=call_id)

    assert either.client.call("cmd", SUMMON, call_id=call_id) == first
    assert either.call("entities", type=CART)["total"] == 1


def test_a_repeated_refusal_is_the_first_refusal(plot, call_id):
    with wire.websocket(plot.lab) as link:
        text = wire.request(call_id, "step", ticks=0)
        first = wire.ask(link, text)
        assert first["error"]["data"]["code"] == "bad_argument"
        assert wire.ask(link, text) == first


def test_the_order_of_keys_does_not_make_another_call(plot, call_id):
    one = plot.client.call("entities", {"limit": 1, "nbt": True}, call_id=call_id)

    assert plot.client.call("entities", {"nbt": True, "limit": 1}, call_id=call_id) == one


@pytest.mark.parametrize("other", [("mark", {"label": "b"}), ("say", {"text": "a"})])
def test_an_id_is_bound_to_its_operation_and_arguments(either, call_id, other):
    either.client.call("mark", {"label": "a"}, call_id=call_id)

    assert code_of(either.client, *other, call_id=call_id) == "id_reused"


def test_an_id_belongs_to_its_token(plot, grant, call_id):
    ours = plot.client.call("mark", {"label": "a"}, call_id=call_id)
    guest = grant()
    theirs = guest.client.call("mark", {"label": "a"}, call_id=call_id)
    plot.client.call("state", call_id=call_id + "-private")

    assert theirs.receipt.first_seq > ours.receipt.last_seq
    assert guest.call("resolve", id=call_id + "-private")["status"] == "never_ran"


def test_resolve_gives_the_reply_of_a_finished_call(either, call_id):
    first = either.client.call("cmd", SUMMON, call_id=call_id)
    resolved = either.call("resolve", id=call_id)

    assert resolved["status"] == "done"
    assert resolved["reply"]["result"] == {"value": first.value, "receipt": first.receipt.to_json()}


def test_resolve_spends_an_id_that_never_arrived(either, call_id):
    assert either.call("resolve", id=call_id)["status"] == "never_ran"
    assert code_of(either.client, "cmd", SUMMON, call_id=call_id) == "id_reused"
    assert either.call("entities", type=CART)["total"] == 0


def test_a_call_goes_on_when_its_caller_hangs_up(plot, call_id):
    before = plot.call("state")["time"]
    with wire.websocket(plot.lab) as link:
        link.send(wire.request(call_id, "step", ticks=2000))
        assert wire.ask(link, wire.request(call_id + "-read", "state"))["id"].startswith(call_id)
    deadline = time.monotonic() + wire.WAIT
    while (status := plot.call("resolve", id=call_id)["status"]) == "running":
        assert time.monotonic() < deadline
        time.sleep(0.02)

    assert status == "done"
    assert plot.call("state")["time"] == before + 2000


def test_an_old_reply_is_forgotten_but_its_call_never_runs_again(plot, call_id):
    cursor = plot.client.call("cmd", SUMMON, call_id=call_id).receipt.last_seq
    plot.cmd("x" * (1 << 20))
    plot.client.pipeline([("log", {"after": cursor, "limit": 2})] * 17)

    assert code_of(plot.client, "cmd", SUMMON, call_id=call_id) == "forgotten"
    assert plot.call("resolve", id=call_id)["status"] == "forgotten"
    assert plot.call("entities", type=CART)["total"] == 1
