"""Wherever a connection is cut, a call runs once, or its outcome is said to be unknown."""

import json
import random
from contextlib import contextmanager, nullcontext
from dataclasses import replace

import pytest

from tests.support.relay import Relay
from tickproof import verify
from tickproof.client import Client, Gap, OutcomeUnknown, Unreachable
from tickproof.formats.trace import Trace


@contextmanager
def relayed(lab, transport="websocket", trace=None):
    address = lab.client(transport).address
    held = nullcontext(trace and Trace(trace))
    with (
        Relay(address.port) as relay,
        Client(replace(address, port=relay.port), tracer=lambda: held) as client,
    ):
        client.check()
        yield relay, client


def labels(plot, cursor):
    return [mark["data"]["label"] for mark in plot.events(cursor, "mark")]


@pytest.mark.parametrize("transport", ["websocket", "rcon"])
@pytest.mark.parametrize("direction", ["request", "reply"])
def test_a_cut_anywhere_runs_the_call_once_and_leaves_a_sound_run(plot, transport, direction):
    trace = plot.lab.open_run() / "trajectory.jsonl"
    cursor, places = plot.cursor(), [0, 1, *random.Random(1).sample(range(2, 90), 10)]
    with relayed(plot.lab, transport, trace) as (relay, client):
        for place in places:
            relay.cut(direction, place)
            reply = client.call("mark", {"label": str(place)})
            assert plot.events(reply.value["seq"] - 1)[0]["during"] == reply.receipt.call

    assert relay.cuts == len(places)
    assert labels(plot, cursor) == [str(place) for place in places]
    verification = verify(plot.lab.close_run().dir)
    assert verification.verdict == "pass", verification.reason


@pytest.mark.parametrize("direction", ["request", "reply"])
def test_a_cut_in_a_pipeline_keeps_the_order(plot, direction):
    cursor, sent = plot.cursor(), [str(number) for number in range(40)]
    with relayed(plot.lab) as (relay, client):
        relay.cut(direction, 1500)
        replies = client.pipeline(("mark", {"label": label}) for label in sent)

    assert relay.cuts == 1
    assert labels(plot, cursor) == sent
    assert [reply.value["seq"] for reply in replies] == [
        mark["seq"] for mark in plot.events(cursor, "mark")
    ]


def test_a_call_with_a_chosen_id_is_not_sent_under_another(plot):
    cursor = plot.cursor()
    with relayed(plot.lab) as (relay, client):
        relay.cut("request", 10)
        with pytest.raises(Unreachable, match="never reached"):
            client.call("mark", {"label": "lost"}, call_id=f"chosen-{cursor}")

    assert labels(plot, cursor) == []


def test_with_no_way_to_ask_the_outcome_is_unknown(plot):
    trace = plot.lab.open_run() / "trajectory.jsonl"
    cursor = plot.cursor()
    with relayed(plot.lab, trace=trace) as (relay, client):
        relay.cut("reply", 0, stay_down=True)
        with pytest.raises(OutcomeUnknown) as unknown:
            client.call("mark", {"label": "ran"})
        last = json.loads(trace.read_bytes().splitlines()[-1])
        with pytest.raises(Unreachable):
            client.call("mark", {"label": "not sent"})

    assert (last["id"], last["status"]) == (unknown.value.call_id, "open")
    assert labels(plot, cursor) == ["ran"]
    assert plot.call("resolve", id=unknown.value.call_id)["status"] == "done"


def test_a_timeout_does_not_give_the_late_reply_to_the_next_call(plot):
    before = plot.call("state")["time"]
    try:
        plot.client.call("step", {"ticks": 20_000}, timeout=0.002)
    except OutcomeUnknown as unknown:
        reason = unknown.message
    else:
        reason = "still running"  # It had ended by the time we asked, and we got its reply.

    assert "still running" in reason
    assert plot.client.call("freeze").receipt.time == before + 20_000


def test_a_subscription_reports_what_it_missed_while_it_was_cut_off(plot):
    with relayed(plot.lab) as (relay, client), client.subscribe(["mark"]) as feed:
        relay.cut("reply", 0)
        missed = plot.call("mark", label="missed")["seq"]
        gap = feed.next(30)
        plot.call("mark", label="heard")

        assert isinstance(gap, Gap)
        assert gap.first_seq <= missed <= gap.last_seq
        assert feed.next(30)["data"] == {"label": "heard"}
