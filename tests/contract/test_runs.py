"""Runs, phases and keyframes, as the server sees them."""

import hashlib

import pytest

from tests.support.plot import SPOT, WATCH, at


def test_a_run_is_opened_and_closed_by_signed_events(either):
    opened = either.call("run.open", run="r-1", phase="init", inputs={"a": "b"})
    assert (either.call("state")["run"], either.call("state")["phase"]) == ("r-1", "init")
    either.call("phase", phase="experiment")
    closed = either.call("run.close", seal={"c": "d"})
    first, middle, last = either.events(opened["seq"] - 1, "phase")

    assert (first["seq"], last["seq"]) == (opened["seq"], closed["seq"])
    assert [e["data"]["to"] for e in (first, middle, last)] == ["init", "experiment", "end"]
    assert all(e["sig"] and e["data"]["run"] == "r-1" for e in (first, middle, last))
    assert (first["data"]["opens"], first["data"]["inputs"]) == (True, {"a": "b"})
    assert (last["phase"], last["data"]["seal"]) == ("end", {"c": "d"})
    assert last["data"]["totals"].keys() == {"events", "entities_added", "ticks", "hook_nanos"}
    assert closed["digest"] == hashlib.sha256(either.lines(last["seq"], last["seq"])[0]).hexdigest()
    assert (either.call("state")["run"], either.call("state")["phase"]) == (None, "ready")


def test_keyframes_open_and_end_the_experiment(plot):
    plot.place({SPOT: "note_block"})
    cart = plot.cart(at(SPOT, dx=3))
    plot.call("use", pos=SPOT)
    observed, cursor = plot.call("observe"), plot.cursor()
    plot.call("run.open", run="r-2")
    plot.call("step", ticks=1)
    plot.call("phase", phase="post")
    opening, ending = (event["data"] for event in plot.events(cursor, "keyframe"))

    assert opening.items() <= observed.items()
    assert [block["pos"] for block in opening["blocks"]] == [list(SPOT)]
    assert [entity["uuid"] for entity in opening["entities"]] == [cart]
    assert [operator["name"] for operator in opening["operators"]] == ["Tester"]
    assert [update["pos"] for update in opening["pending"]] == [list(SPOT)]
    assert ending["pending"] == []
    assert ending["entities"][0]["pos"] != opening["entities"][0]["pos"]


@pytest.mark.parametrize(
    ("op", "args"),
    [("run.open", {"run": "second"}), ("watch", WATCH)],
)
def test_what_an_experiment_forbids(plot, op, args):
    plot.call("run.open", run="first")

    assert plot.refusal(op, **args).code == "wrong_state"
    assert plot.call("state")["run"] == "first"


def test_only_an_open_run_can_be_closed(plot):
    assert plot.refusal("run.close").code == "wrong_state"
