"""A test cannot tell that its lab is a shared one."""

import json
from contextlib import closing

import psutil
import pytest

import tickproof
from tests.support.probes import MOODY, encoded, jar
from tickproof.api import sharing
from tickproof.api.base import Target
from tickproof.api.sharing import SharedLab
from tickproof.labs import Lab

FAR = (5000, 10, 5000)
AROUND_FAR = (4990, 0, 4990), (5005, 20, 5005)


@pytest.fixture(scope="module")
def shared():
    with closing(SharedLab()) as shared:
        yield shared


def as_a_test(shared, body, fixture="minecart-rom"):
    """Return what the body returns, and the process that it ran on."""
    lab = shared.take(fixture, None, "sharing", {})
    try:
        with closing(Target(lab.client(), lab)) as target:
            pid = lab.describe()["pid"]
            return body(tickproof.Bridge(target)), pid
    finally:
        shared.give_back(lab)


def all_that_shows(lab):
    """Everything but the ids that are random in a new lab too."""
    lab.use(11, -54, -23)
    lab.load(*AROUND_FAR)
    for command in ("setblock 5000 10 5000 chest{Items:[{id:stone}]}", "summon minecart 5000 50 0"):
        lab.cmd(command)
    lab.cmd("setblock 5000 10 5000 air destroy")  # The drops fly off at random.
    lab.step(45)
    queries = ["time query gametime", "time query day", "forceload query", "gamerule entity_drops"]
    seen = [
        *(lab.cmd(it) for it in (*queries, "data get storage a:b")),
        *(lab.state(), lab.observe(), lab.entities(nbt=True), lab.chat(), lab.probe_list()),
        *(lab.players(), lab.blocks(*AROUND_FAR), lab.token_revoke("agent")),
    ]
    events = lab.call("events", limit=10_000)["events"]
    own = {"receipt", "session", "run", "instance"}
    return {
        "results": [{key: it[key] for key in it.keys() - own} for it in seen],
        "events": [(it["seq"], it["time"], it["type"], it["cause"]) for it in events],
        "rate": lab.cmd("tick query")["result"],
        "files": sorted(path.name for path in lab.dir.iterdir()),
    }


def make_a_mess(lab):
    lab.use(11, -54, -23)
    lab.load((4990, 0, 4990), (5100, 0, 5100))
    for command in (
        "gamerule entity_drops false",
        "gamerule advance_time true",
        "time set 18000",
        "data merge storage a:b {c:1}",
        "setblock 5001 10 5001 observer[facing=east]",
        "setblock 5002 10 5001 observer[facing=west]",
        "setblock 4995 10 4995 water",
        "setblock 5003 15 5003 piston[facing=up]",
        "setblock 5003 14 5003 redstone_block",
        "summon minecart 5000 300 5000",
        "tick rate 5",
    ):
        assert lab.cmd(command)["success"], command
    lab.step(1)
    lab.load(100, 1, 100, 100, 1, 100)
    lab.say("hello")
    lab.operator_spawn("Alex", FAR)
    lab.token_grant("agent", out=lab.dir / "agent.token")
    lab.call("probe.load", name="moody", jar=encoded(jar("Moody", MOODY)))
    (lab.dir / "note.txt").touch()
    lab.unfreeze()


def test_nothing_is_left_of_the_test_before(shared):
    first, process = as_a_test(shared, all_that_shows)
    as_a_test(shared, make_a_mess)
    as_a_test(shared, lambda lab: lab.step(7), fixture=None)

    assert as_a_test(shared, all_that_shows) == (first, process)


def test_each_test_has_a_run_of_its_own_and_no_client_from_before(shared):
    old, _ = as_a_test(shared, lambda lab: (lab, lab.run_dir, lab.mark("first")))

    def second(lab):
        with pytest.raises(tickproof.Refused):
            old[0].unfreeze()
        return lab.run_dir

    run, _ = as_a_test(shared, second, fixture=None)
    assert run != old[1]
    assert [tickproof.verify(it).check("seal").status for it in (old[1], run)] == ["pass"] * 2


def test_a_server_that_was_restarted_or_killed_does_not_show(shared):
    def kill(lab):
        lab.restart()
        psutil.Process(json.loads((lab.dir / "tickproof/endpoint.json").read_bytes())["pid"]).kill()

    first, process = as_a_test(shared, all_that_shows)
    as_a_test(shared, kill)
    later, other_process = as_a_test(shared, all_that_shows)

    assert later == first
    assert other_process != process


@pytest.mark.parametrize("fault", ["no reset", "another machine"])
def test_a_reset_that_does_not_verify_gives_way_to_a_new_lab(shared, monkeypatch, fault):
    _, process = as_a_test(shared, lambda lab: lab.step(1))
    furnish = sharing.furnish

    def skip_reset(lab, *_):
        monkeypatch.undo()
        return lab

    def furnish_at_night(lab, fixture):
        monkeypatch.undo()
        furnish(lab, fixture)
        with lab.client() as client:
            client.call("cmd", {"command": "time set 18000"})

    if fault == "no reset":
        monkeypatch.setattr(Lab, "reset", skip_reset)
    else:
        monkeypatch.setattr(sharing, "furnish", furnish_at_night)
    fixture = None if fault == "no reset" else "minecart-rom"
    day, other_process = as_a_test(shared, lambda lab: lab.cmd("time query day"), fixture)

    assert day["result"] == 6000
    assert other_process != process
    assert not psutil.pid_exists(process)
