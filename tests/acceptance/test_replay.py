"""Recorded runs, sent again to fresh servers."""

import json
import shutil
import time

import pytest

from tests.support.command_line import result
from tests.support.plot import SPOT, at
from tickproof.acceptance.evaluation.perform.access import admit
from tickproof.client import Refused
from tickproof.fixtures.fixture import default_fixture, load_fixture
from tickproof.fixtures.initialise import init
from tickproof.fixtures.programs import load_program
from tickproof.fixtures.world import up
from tickproof.formats.canonical import hash_bytes
from tickproof.labs import LabOptions
from tickproof.tasks.observe.agents.reference import Reference
from tickproof.tasks.run import TaskRun

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def recorded(session_home, tmp_path_factory):
    """An agent that names UUIDs and cursors and lets the clock run, on a lab that was used."""
    fixture = load_fixture(default_fixture())
    lab = up(fixture, "recorded", LabOptions(seed=5))
    with lab.client() as client:
        Reference(client, fixture).arm()
        init(lab, client, fixture, load_program(fixture))
        with lab.client(token=admit(client, "agent", 1000)[0], actor="agent") as own:
            agent = Reference(own, fixture)
            agent.arm()
            uuid = own.call("entities").value["entities"][0]["uuid"]
            assert own.call("entities", {"uuid": uuid}).value["total"] == 1
            start = own.call("unfreeze").receipt.time
            while own.call("state").receipt.time < start + 2:
                time.sleep(0.05)
            own.call("freeze")
            agent.operate()
            own.call("probe.read", {"after": 2})
            agent.answer(agent.conclude(agent.read()))
    return lab.down(out=tmp_path_factory.mktemp("recorded") / "run", remove=True).dir


def test_the_same_calls_give_the_same_run_with_new_uuids(recorded, tmp_path):
    said = result("replay", recorded, "--out", tmp_path / "again")
    assert (said["divergence"], said["engine"]) == (None, "sim")
    old, new = TaskRun.read(recorded), TaskRun.read(tmp_path / "again")
    assert new.info.instance != old.info.instance
    assert [it["uuid"] for it in new.answer()["carts"]] == [it.uuid for it in new.carts()]
    assert new.answer() != old.answer()
    page = next(call for call in new.calls() if call.request.op == "probe.read").result.value
    assert [it["kind"] for it in page["observations"]] == ["output"] * 3


def test_a_changed_machine_diverges_at_its_first_difference(recorded, tmp_path):
    changed = shutil.copytree(load_fixture(default_fixture()).dir, tmp_path / "changed")
    structure = (changed / "machine.snbt").read_bytes().replace(b'note: "20"', b'note: "21"')
    (changed / "machine.snbt").write_bytes(structure)
    spec = json.loads((changed / "spec.json").read_bytes())
    spec["world"]["structure"]["sha256"] = hash_bytes(structure)
    (changed / "spec.json").write_text(json.dumps(spec))
    found = result("replay", recorded, "--fixture", changed, code=1)["divergence"]
    assert (found["tick"], found["block"]) == (0, spec["inputs"][0]["pos"])


def test_a_run_without_a_fixture_is_rebuilt_from_its_keyframe(plot, tmp_path):
    plot.cart()
    plot.lab.open_run()
    plot.call("step", ticks=5)
    run = plot.lab.close_run(out=tmp_path / "run").dir
    assert result("replay", run)["calls"] == 1
    (run / "trajectory.jsonl").unlink()
    assert result("replay", run, code=3)["error"]["code"] == "damaged_run"


@pytest.mark.slow
def test_the_suite_freezes_a_runs_logger_and_calls(recorded, tmp_path):
    said = result("suite", "--from", recorded, "--out", tmp_path / "suite")
    assert said["cites"]["digest"] == TaskRun.read(recorded).log.digest
    frozen = TaskRun.read(tmp_path / "suite" / said["runs"][0]["dir"] / "run")
    loads = [
        [it.data["sha256"] for it in run.events("probe_load")]
        for run in (frozen, TaskRun.read(recorded))
    ]
    assert loads[0] == loads[1]


def test_many_steps_are_replayed_as_one_timeline_and_a_timeline_as_itself(plot, tmp_path):
    lever, lamp = at(SPOT, dy=1), SPOT
    plot.place({lamp: "redstone_lamp", lever: "lever[face=floor]"})
    plot.lab.open_run()
    with plot.lab.client(token=admit(plot.client, "player", 1000)[0], actor="player") as own:
        for _ in range(20):
            own.call("use", {"pos": lever})
            own.call("step", {"ticks": 3})
            own.call("blocks")
        lit = {"pos": lamp, "is": ["redstone_lamp[lit=true]"]}
        steps = [{"at": 9, "op": "use", "args": {"pos": lever}}, {"until": [lit], "within": 5}]
        own.call("timeline", {"steps": steps, "cells": [{"name": "lamp", "pos": lamp}]})
        with pytest.raises(Refused):
            own.call(
                "timeline", {"steps": [*steps[:1], {"op": "use", "args": {"pos": [0, 300, 0]}}]}
            )
    run = plot.lab.close_run(out=tmp_path / "run").dir
    said = result("replay", run, "--out", tmp_path / "again")
    assert (said["divergence"], said["calls"]) == (None, 62)
    again = TaskRun.read(tmp_path / "again")
    assert [it.request.op for it in again.calls() if it.request.actor == "player"] == [
        "timeline"
    ] * 3
