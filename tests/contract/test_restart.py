"""What outlasts a restart, and what does not. One restart serves all these tests."""

import hashlib
import json
import secrets
from types import SimpleNamespace

import pytest

from tests.support.plot import CART, SPOT, Plot, at, words
from tickproof.client import Refused
from tickproof.labs import start_lab

TORN = b'{"v":1,"seq":'
SUMMON = {"command": f'summon {CART} {words(SPOT)} {{Items:[{{Slot:0b,id:"stone",count:3}}]}}'}


@pytest.fixture(scope="module")
def restarted(lab_options):
    lab = start_lab("restarted", lab_options)
    token = f"tp_{secrets.token_urlsafe(32)}"

    def tear_the_log():
        with max((lab.dir / "audit").iterdir()).open("ab") as log:
            log.write(TORN)

    with lab.client() as client:
        plot = Plot.cleared(lab, client)
        plot.place({at(SPOT, dy=-1): "stone"})
        plot.call("token.grant", name="guest", sha256=hashlib.sha256(token.encode()).hexdigest())
        plot.call("run.open", run="over-a-restart")
        summon = client.call("cmd", SUMMON, call_id="summon").receipt
        falling, before = plot.cart(at(SPOT, dx=5)), plot.call("state")
        lab.restart(tear_the_log)
        after = plot.call("state")
        plot.call("load", corner=SPOT, opposite=SPOT)
        plot.call("step", ticks=100)
        yield SimpleNamespace(
            plot=plot, before=before, after=after, summon=summon, falling=falling, token=token
        )
    lab.down(remove=True)


def test_the_world_comes_back_unfrozen(restarted):
    plot = restarted.plot

    assert not restarted.after["frozen"]
    assert restarted.after["time"] >= restarted.before["time"]
    assert plot.block(at(SPOT, dy=-1)) == "minecraft:stone"
    assert plot.call("containers")["containers"][0]["items"][0]["count"] == 3


def test_the_run_the_watch_the_operators_and_the_grants_remain(restarted):
    before, after = restarted.before, restarted.after

    assert after["session"] != before["session"]
    for key in ("instance", "run", "phase", "watch", "operators"):
        assert after[key] == before[key]
    with restarted.plot.lab.client(token=restarted.token) as guest:
        assert guest.call("state").value["token"]["name"] == "guest"


def test_a_revision_from_before_is_stale(restarted):
    assert restarted.after["revision"] > restarted.before["revision"]


def test_the_log_goes_on_in_a_new_file_and_signs_the_torn_bytes(restarted):
    old, new = sorted((restarted.plot.lab.dir / "audit").iterdir())
    *_, last, torn = old.read_bytes().split(b"\n")
    end, start = json.loads(last), json.loads(new.read_bytes().split(b"\n")[0])

    assert (end["type"], start["type"], torn) == ("session_end", "session_start", TORN)
    assert (start["seq"], start["prev"]) == (end["seq"] + 1, hashlib.sha256(last).hexdigest())
    assert new.name == f"audit-{start['seq']:012d}.jsonl"
    assert start["data"]["torn"] == {"bytes": len(TORN), "sha256": hashlib.sha256(TORN).hexdigest()}
    assert start["data"]["key"] != end["data"]["key"]
    assert start["data"]["run"] == "over-a-restart"


@pytest.mark.parametrize("transport", ["websocket", "rcon"])
def test_a_call_of_an_earlier_session_never_runs_again(restarted, transport):
    with restarted.plot.lab.client(transport) as client:
        with pytest.raises(Refused) as refusal:
            client.call("cmd", SUMMON, call_id="summon")

        assert (refusal.value.code, refusal.value.receipt) == ("earlier_session", None)
        assert client.call("resolve", {"id": "summon"}).value["status"] == "earlier_session"
        assert client.call("resolve", {"id": "unheard"}).value["status"] == "never_ran"


def test_earlier_events_can_be_read_but_entities_lose_their_cause(restarted):
    plot = restarted.plot
    summoned = plot.events(restarted.summon.first_seq, "entity_added")[0]
    (left,) = plot.events(restarted.summon.first_seq, "entity_exit")

    assert plot.call("why", seq=summoned["seq"])["call"] == "summon"
    assert left["data"]["uuid"] == restarted.falling
    assert plot.call("why", seq=left["seq"])["origin"] == "unattributed"
