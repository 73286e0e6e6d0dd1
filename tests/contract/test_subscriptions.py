"""Live events: in order, filtered, and with every gap reported."""

import json
import uuid

from tests.support import wire
from tests.support.plot import SPOT, at
from tickproof.client import Gap


def test_a_subscriber_gets_what_the_log_holds(plot):
    with plot.client.subscribe() as feed:
        after = feed.cursor
        last = plot.client.call("mark", {"label": "é"}).receipt.last_seq
        got = [feed.next(wire.WAIT) for _ in range(after, last)]

    assert got == [json.loads(line) for line in plot.lines(after + 1, last)]


def test_a_subscription_filters_by_type_and_entity(plot):
    wanted, _ = plot.cart(), plot.cart(at(SPOT, dx=3))
    with plot.client.subscribe(["entity_exit"], wanted) as feed:
        plot.call("step", ticks=30)
        event = feed.next(wire.WAIT)

        assert (event["type"], event["data"]["uuid"]) == ("entity_exit", wanted)
        assert feed.next(0.05) is None


def test_subscribing_again_replaces_and_unsubscribing_ends(plot):
    def ask(op, **params):
        return wire.ask(link, wire.request(str(uuid.uuid4()), op, **params))

    with wire.websocket(plot.lab) as link:
        ask("subscribe", types=["chat"])
        ask("subscribe", types=["mark"])
        plot.call("say", text="unheard")
        plot.call("mark", label="heard")
        assert json.loads(link.recv(wire.WAIT))["params"]["data"] == {"label": "heard"}

        assert ask("unsubscribe")["result"]["value"] == {"subscribed": False}
        plot.call("mark", label="unheard")
        assert "result" in ask("state")


def test_a_reader_that_stalls_gets_a_gap_and_stalls_nobody(plot):
    megabytes = [("cmd", {"command": "x" * (1 << 20)})] * 14  # More than the sockets can hold.
    with plot.client.subscribe() as feed:
        seen, gaps = feed.cursor, []
        last = plot.client.pipeline(megabytes)[-1].receipt.last_seq
        while seen < last:
            item = feed.next(wire.WAIT)
            first = item.first_seq if isinstance(item, Gap) else item["seq"]
            assert first == seen + 1
            seen = feed.cursor
            gaps += [item] if isinstance(item, Gap) else []

    filled = plot.call("events", after=gaps[0].first_seq - 1, limit=1)["events"]
    assert filled[0]["seq"] == gaps[0].first_seq


def test_rcon_has_no_subscriptions(plot):
    with plot.lab.client("rcon") as client:
        assert type(plot)(plot.lab, client).refusal("subscribe").code == "unsupported"
