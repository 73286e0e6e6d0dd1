"""What users stored with a release opens whole, and means what it meant."""

import json
import shutil

import pytest

from tests.released.json_keys import paths
from tests.support.command_line import result, tickproof
from tickproof.formats.canonical import hash_bytes

RUNS = ["run", "sorter-run", "lab-run", "evaluation", "lock-evaluation", "failed-evaluation"]
MEANING = ["verdict", "engine", "digest", "id", "class", "score", "milestones", "carts", "results"]
EXIT_CODES = {"pass": 0, "fail": 1}


def printed(stored, name):
    return json.loads((stored / "verdicts" / f"{name}.json").read_bytes())


def statuses(verdict):
    checks = {check["name"]: check for check in verdict["checks"]} | verdict.get("flags", {})
    return {(name, check["status"]) for name, check in checks.items()}


@pytest.mark.parametrize("name", [*RUNS, "pack.zip", "gate", "suite"])
def test_evidence_keeps_its_verdict(stored, name):
    then = printed(stored, name)
    now = result("verify", stored / name, code=EXIT_CODES[then["verdict"]])
    for key in then.keys() & MEANING:
        assert now[key] == then[key], key
    assert statuses(now) >= statuses(then)
    assert set(paths(now)) >= set(paths(then))


def test_an_evaluation_names_the_checks_that_it_predates(stored):
    now = result("verify", stored / "evaluation")
    assert "control" in now["predates"]
    assert not {check["name"] for check in now["checks"]} & set(now["predates"])


@pytest.mark.parametrize("name", RUNS)
def test_a_run_gets_its_report(stored, name, tmp_path):
    tickproof("report", stored / name, "--out", tmp_path / "report.html")
    assert printed(stored, name)["digest"] in (tmp_path / "report.html").read_text("utf-8")


def test_a_runs_states_keep_their_hash(stored):
    now = result("diff", stored / "run", stored / "run")
    assert now["state_hashes"] == printed(stored, "diff")["state_hashes"]


def test_a_run_replays(stored, own_home):
    assert result("replay", stored / "run")["verdict"] == "pass"


def test_a_spec_a_program_a_probe_and_a_snapshot_still_work(stored, own_home):
    result("up", stored / "fixture")
    result("init", "--program", stored / "program.json")
    result("probe", "load", stored / "probe.jar")
    result("use", 11, -54, -23)
    result("step", 200, "--until", "rest")
    assert [it["kind"] for it in result("probe", "read")["observations"]] == ["armed", "output"]

    assert result("restore", stored / "snapshot.jsonl", "--apply", "--clear")["verdict"] == "ok"
    assert held_items() == ["minecraft:stone", "minecraft:dirt", "minecraft:sand"]


def test_a_stopped_lab_goes_on_from_its_save(stored, own_home):
    """It was saved two ticks after a press, with its pistons moving."""
    shutil.copytree(stored / "home", own_home)
    result("restart", "--lab", "kept")
    result("step", 200, "--until", "rest")
    assert held_items() == ["minecraft:dirt", "minecraft:sand"]

    log = [it for path in sorted(own_home.glob("labs/kept/server/audit/*")) for it in lines(path)]
    old, new = ([line for line in log if json.loads(line)["v"] == v] for v in (1, 2))
    assert json.loads(new[0])["prev"] == hash_bytes(old[-1])


def lines(path):
    return path.read_bytes().splitlines()


def held_items():
    return [item["id"] for it in result("containers")["containers"] for item in it["items"]]
