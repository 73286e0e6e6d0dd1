"""The clock, the revision fence and batches."""

import json
import time
import uuid

import pytest

from tests.support import wire
from tests.support.plot import SPOT, at, words

STONE = {"command": f"setblock {words(SPOT)} stone"}


def revision(plot):
    return plot.call("state")["revision"]


def test_a_frozen_world_stands_still_and_an_unfrozen_one_runs(plot):
    before = plot.call("state")
    time.sleep(0.12)
    assert plot.call("state") == before

    assert plot.call("unfreeze") == {"frozen": False}
    deadline = time.monotonic() + wire.WAIT
    while plot.call("state")["time"] < before["time"] + 2:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert plot.call("freeze") == {"frozen": True}
    assert revision(plot) >= before["revision"] + 4


@pytest.mark.parametrize("ticks", [1, 2, 137])
def test_a_step_runs_exactly_so_many_ticks(either, ticks):
    before = either.call("state")
    reply = either.client.call("step", {"ticks": ticks})

    assert (reply.value["ticks"], reply.value["stopped"]) == (ticks, "ticks")
    assert reply.receipt.time == before["time"] + ticks
    assert reply.receipt.revision >= before["revision"] + ticks
    assert either.cmd("time query gametime")["result"] == reply.receipt.time


def test_a_step_from_a_running_world_ends_frozen(plot):
    plot.call("unfreeze")
    receipt = plot.client.call("step", {"ticks": 5}).receipt
    call = plot.events(receipt.first_seq - 1, "call")[0]

    assert receipt.time == call["time"] + 5
    assert plot.call("state")["frozen"]


def test_step_until_an_event_stops_in_its_tick(plot):
    cart = plot.cart()
    reply = plot.client.call("step", {"ticks": 100, "until": "entity_exit"})
    event = reply.value["event"]

    assert (reply.value["stopped"], event["data"]["uuid"]) == ("event", cart)
    assert event["time"] == reply.receipt.time
    assert reply.value["events"]["entity_exit"] == 1


def test_step_until_rest_waits_for_a_falling_cart(plot):
    plot.place({at(SPOT, dy=-1): "stone"})
    plot.cart(at(SPOT, dy=5))
    summary = plot.call("step", ticks=200, until="rest")

    assert summary["stopped"] == "rest"
    assert 10 < summary["ticks"] < 200
    assert summary["changes"]["moved"]
    assert plot.call("entities")["entities"][0]["pos"][1] == SPOT[1]


def test_step_until_is_bounded(plot):
    summary = plot.call("step", ticks=7, until="block_change")

    assert (summary["ticks"], summary["stopped"]) == (7, "ticks")
    assert not any(summary["changes"].values())


def test_during_a_step_reads_go_on_and_writes_wait(plot):
    step, write, read = (str(uuid.uuid4()) for _ in range(3))
    with wire.websocket(plot.lab) as link:
        link.send(wire.request(step, "step", ticks=100_000))
        link.send(wire.request(write, "cmd", **STONE))
        link.send(wire.request(read, "state"))
        replies = [json.loads(link.recv(200)) for _ in range(3)]
    receipts = {reply["id"]: reply["result"]["receipt"] for reply in replies}

    assert receipts[read]["time"] < receipts[step]["time"] == receipts[write]["time"]
    assert receipts[write]["first_seq"] > receipts[step]["last_seq"]


def test_reads_leave_the_revision_and_writes_raise_it(plot):
    before = revision(plot)
    plot.client.batch([("entities", {}), ("blocks", {}), ("mark", {"label": "a"})])
    plot.call("events")
    assert revision(plot) == before

    assert plot.client.call("cmd", STONE).receipt.revision > before


def test_a_write_at_the_expected_revision_runs(either):
    assert either.call("cmd", **STONE, expect_revision=revision(either))["success"]


@pytest.mark.parametrize("mover", ["call", "tick", "outsider"])
def test_a_write_is_refused_untouched_once_the_world_has_moved(plot, mover):
    expected = revision(plot)
    if mover == "outsider":
        with wire.rcon(plot.lab) as console:
            console.command("say hello")
    else:
        plot.client.call(*{"call": ("freeze", {}), "tick": ("step", {"ticks": 1})}[mover])
    moved = revision(plot)
    refusal = plot.refusal("cmd", **STONE, expect_revision=expected)

    assert (refusal.code, refusal.receipt.revision) == ("stale_revision", moved)
    assert plot.block(SPOT) == "minecraft:air"


def test_a_batch_runs_between_two_ticks_of_a_running_world(plot):
    plot.call("unfreeze")
    reply = plot.client.batch([("cmd", {"command": "time query gametime"})] * 2000)

    assert {item["value"]["result"] for item in reply.value["results"]} == {reply.receipt.time}


def test_each_item_of_a_batch_has_its_own_range(either):
    reply = either.client.batch([("mark", {"label": "a"}), ("cmd", STONE)])
    logged = {e["seq"]: e for e in either.events(reply.receipt.first_seq)}
    spans = [
        [logged[seq]["type"] for seq in range(item["first_seq"], item["last_seq"] + 1)]
        for item in reply.value["results"]
    ]

    assert spans == [["batch_item", "mark"], ["batch_item", "command", "block_change"]]
    second = logged[reply.value["results"][1]["first_seq"]]
    assert second["data"] == {"index": 1, "op": "cmd", "writes": True}


@pytest.mark.parametrize(
    "wrong",
    [{"op": "use", "args": {}}, {"op": "step", "args": {"ticks": 1}}, {"op": "batch"}, {"op": "x"}],
)
def test_a_batch_is_checked_whole_before_it_begins(plot, wrong):
    refusal = plot.refusal("batch", calls=[{"op": "cmd", "args": STONE}, wrong])

    assert refusal.code in {"bad_argument", "unknown_operation"}
    assert plot.block(SPOT) == "minecraft:air"


def test_a_refusal_ends_a_batch_and_keeps_the_results_so_far(plot):
    calls = [
        {"op": "cmd", "args": STONE},
        {"op": "use", "args": {"pos": (0, 0, 0)}},
        {"op": "cmd", "args": {"command": f"setblock {words(SPOT)} air"}},
    ]
    refusal = plot.refusal("batch", calls=calls)

    assert (refusal.code, refusal.data["index"]) == ("out_of_reach", 1)
    assert [item["op"] for item in refusal.data["results"]] == ["cmd"]
    assert plot.block(SPOT) == "minecraft:stone"
