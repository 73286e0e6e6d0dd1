"""The gate runs once. Copies of its bundle are then damaged, check by check."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.acceptance.gate_failures import FAILURES
from tests.support.bundles import damaged, editing, removing, writing
from tests.support.command_line import result, tickproof
from tickproof.acceptance.gate.framework import GateBundle
from tickproof.acceptance.gate.judge import CHECKS
from tickproof.evidence.rules import apply
from tickproof.labs import list_labs

pytestmark = pytest.mark.timeout(900)

NAMED = {check.name: check for check in CHECKS}


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("save é")
    (folder / "level.dat").write_bytes(b"only ever hashed")
    return folder


@pytest.fixture(scope="module")
def performed(session_home, tmp_path_factory, save):
    out = tmp_path_factory.mktemp("gate é") / "bundle"
    return tickproof("gate", "run", "--out", out, "--source-world", save, "--json")


@pytest.fixture(scope="module")
def bundle(performed):
    assert performed.code == 0, performed.json.get("reason", performed.err)
    return Path(performed.json["dir"])


def part_of(folder, check, part):
    judged = NAMED[check].judge(GateBundle(folder))
    return judged.status, next(each for each in judged.parts if each.name == part)


def test_all_eight_checks_pass_and_sim_is_not_accepted(performed, bundle):
    said = performed.json
    assert [check["status"] for check in said["checks"]] == ["pass"] * 8
    parts = [part for check in said["checks"] for part in check["parts"]]
    assert {it["name"]: it["status"] for it in parts if it["status"] != "pass"} == {
        "carpet_pinned": "not_applicable"
    }
    assert [lack["name"] for lack in said["acceptance"]["lacks"]] == ["real_game", "sign_off"]
    assert said["engine"] == "sim"
    assert said["digest"] in (bundle / "report.html").read_text(encoding="utf-8")
    assert not [lab for lab in list_labs() if lab.name.startswith("gate-")]


def test_the_gate_keeps_to_the_ports_of_the_environment(bundle):
    low, high = json.loads((bundle / "gate.json").read_bytes())["port_range"]
    assert f"{low}-{high}" == os.environ["TICKPROOF_PORTS"]


def test_a_pack_is_checked_with_no_java_and_no_network(performed, bundle, tmp_path, monkeypatch):
    monkeypatch.setattr("socket.socket", None)
    monkeypatch.setattr("subprocess.Popen", None)
    result("run", "pack", bundle, "--out", tmp_path / "gate.zip")
    digest = performed.json["digest"]
    assert result("verify", tmp_path / "gate.zip", "--expect", digest)["stage"] == "gate"
    assert "expected" in result("gate", "check", bundle, "--expect", "0" * 64, code=1)["reason"]
    assert "sim" in result("gate", "check", bundle, "--require-engine", "fabric", code=3)["reason"]


def judge_rule(folder, check, name):
    [rule] = (rule for rule in NAMED[check].rules if rule.__name__ == name)
    return apply(rule, GateBundle(folder).within(f"checks/{check}"))


def test_every_rule_has_a_case_that_fails_it():
    rules = {(check.name, rule.__name__) for check in CHECKS for rule in check.rules}
    assert {(case.check, case.rule) for case in FAILURES} == rules


@pytest.mark.parametrize("case", FAILURES, ids=lambda case: case.rule)
def test_a_rule_fails_on_the_damage_that_it_is_for(bundle, tmp_path, case):
    copy = damaged(bundle, tmp_path / "copy", case.damage, reindex=case.reindex)
    found = judge_rule(copy, case.check, case.rule)
    assert (found.status, case.reason in found.reason) == ("fail", True), found


def test_one_failed_rule_fails_its_check_and_the_gate(bundle, tmp_path):
    copy = damaged(bundle, tmp_path / "copy", editing("gate.json", port_range=[1, 2]))
    said = result("gate", "check", copy, code=1)
    assert [check["status"] for check in said["checks"]] == ["pass"] * 7 + ["fail"]
    assert said["reason"].startswith("evidence_integrity: unique_ports: Port")


MAP, RESTORE, PLAYER, DEV, AUDIT, TRACE, SMOKE, INTEGRITY = NAMED
GAPS = [
    (MAP, "equal_inits", removing(f"checks/{MAP}/init-3"), "init-3"),
    (RESTORE, "partial_failure", removing(f"checks/{RESTORE}/faults"), "faults"),
    (PLAYER, "two_players", removing(f"checks/{PLAYER}/two_players.json"), "two_players"),
    (DEV, "dependency_error", removing(f"checks/{DEV}/dependency_error.json"), "not recorded"),
    (AUDIT, "marker_only", removing(f"checks/{AUDIT}/marker_only/audit"), "`chain`"),
    (TRACE, "every_tool", removing(f"checks/{TRACE}"), "not recorded"),
    (SMOKE, "finished", writing(f"checks/{SMOKE}/error.txt", "Oh."), "Oh."),
    (INTEGRITY, "live_origin", editing("gate.json", origin="replayed"), "replayed"),
    (INTEGRITY, "live_origin", editing("gate.json", version=9), "format version 9"),
]


@pytest.mark.parametrize(("check", "part", "damage", "why"), GAPS, ids=[gap[1] for gap in GAPS])
def test_a_gap_blocks_its_check(bundle, tmp_path, check, part, damage, why):
    status, found = part_of(damaged(bundle, tmp_path / "copy", damage), check, part)
    assert (status, found.status) == ("blocked", "blocked")
    assert why in found.reason


def test_a_file_that_only_the_index_has_blocks(bundle, tmp_path):
    copy = damaged(bundle, tmp_path / "copy", removing("labs/source/server.log"), reindex=False)
    found = judge_rule(copy, INTEGRITY, "hashes")
    assert (found.status, "is missing" in found.reason) == ("blocked", True)


def test_the_save_is_hashed_again(bundle, save, tmp_path):
    moved = tmp_path / "moved"
    assert (
        "hashed again" in result("gate", "check", bundle, "--source-world", moved, code=3)["reason"]
    )
    shutil.copytree(save, moved)
    (moved / "session.lock").write_text("Locks do not count.")
    assert NAMED[INTEGRITY].judge(GateBundle(bundle, moved)).status == "pass"
    (moved / "level.dat").write_text("played in")
    assert "has changed" in NAMED[INTEGRITY].judge(GateBundle(bundle, moved)).reason


def test_no_bundle_blocks(tmp_path):
    said = result("gate", "check", tmp_path / "nothing", code=3)
    assert [check["status"] for check in said["checks"]] == ["blocked"] * 8


def test_the_gate_writes_only_into_a_new_folder(save):
    assert "in the way" in tickproof("gate", "run", "--out", save).err
    inside = tickproof("gate", "run", "--out", save / "gate", "--source-world", save)
    assert (inside.code, [path.name for path in save.iterdir()]) == (2, ["level.dat"])


def test_the_list_explains_every_part():
    listed = result("gate", "list")["checks"]
    assert [check["name"] for check in listed] == list(NAMED)
    assert all(part["rule"] for check in listed for part in check["parts"])
    assert listed[0]["title"] == "Fixture setup"
