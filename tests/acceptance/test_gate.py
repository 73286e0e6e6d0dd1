"""The gate runs once. Copies of its bundle are then damaged, check by check."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.support.bundles import copying, damaged, editing, removing, replacing
from tests.support.command_line import result, tickproof
from tickproof.acceptance.gate.framework import GateBundle
from tickproof.acceptance.gate.judge import CHECKS
from tickproof.formats.snapshot import Snapshot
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


def test_a_pack_is_checked_with_no_java_and_no_network(performed, bundle, tmp_path, monkeypatch):
    monkeypatch.setattr("socket.socket", None)
    monkeypatch.setattr("subprocess.Popen", None)
    result("run", "pack", bundle, "--out", tmp_path / "gate.zip")
    digest = performed.json["digest"]
    assert result("verify", tmp_path / "gate.zip", "--expect", digest)["stage"] == "gate"
    assert "expected" in result("gate", "check", bundle, "--expect", "0" * 64, code=1)["reason"]
    assert "sim" in result("gate", "check", bundle, "--require-engine", "fabric", code=3)["reason"]


def edit_entity(top):
    path = top / "checks/restore_fidelity/restored.jsonl"
    first, *rest = (taken := Snapshot.read(path)).entities
    changed = replace(first, nbt=first.nbt.replace("count:", "count:1"))
    path.write_bytes(taken.edited(entities=[changed, *rest]).data)


MAP, RESTORE, PLAYER, DEV, AUDIT, TRACE, SMOKE, INTEGRITY = NAMED
FAILURES = [
    (MAP, "cold_download", copying("gate.json", f"checks/{MAP}/downloaded"), "pins"),
    (MAP, "wrong_hash", editing(f"checks/{MAP}/wrong_hash.json", exit_code=0), "was not"),
    (MAP, "equal_inits", copying(f"checks/{MAP}/init-1", f"checks/{MAP}/init-2"), "distinct"),
    (RESTORE, "snapshots_equal", edit_entity, "differs"),
    (
        RESTORE,
        "distinct_instances",
        copying(f"checks/{RESTORE}/source.jsonl", f"checks/{RESTORE}/restored.jsonl"),
        "one server",
    ),
    (PLAYER, "miss", replacing(f"checks/{PLAYER}/miss.json", "miss", "block"), "server said"),
    (PLAYER, "hit", copying(f"checks/{PLAYER}/miss.json", f"checks/{PLAYER}/hit.json"), "view"),
    (
        DEV,
        "same_size_update",
        replacing("labs/experiment/server.log", "later version", "first version"),
        "never ran",
    ),
    (DEV, "build_error", editing(f"checks/{DEV}/build_error.json", stdout="", stderr=""), "shown"),
    (
        AUDIT,
        "no_interaction",
        copying(f"checks/{AUDIT}/alone", f"checks/{AUDIT}/no_interaction"),
        "was credited",
    ),
    (
        AUDIT,
        "same_without_it",
        copying(
            f"checks/{AUDIT}/steps/unaudited-2.jsonl", f"checks/{AUDIT}/steps/unaudited-1.jsonl"
        ),
        "After step 1",
    ),
    (TRACE, "every_tool", copying(f"checks/{AUDIT}/alone", f"checks/{TRACE}/run"), "mcp"),
    (TRACE, "audit_missing", editing(f"checks/{TRACE}/audit_missing.json", exit_code=0), "was not"),
    (SMOKE, "calibration", replacing(f"checks/{SMOKE}/calibration.json", "142", "141"), "differs"),
    (
        SMOKE,
        "version_lock",
        editing("labs/source/lab.json", jars={"tickproof-sim.jar": "0" * 64}),
        "another tickproof-sim.jar",
    ),
    (INTEGRITY, "unique_ports", editing("gate.json", port_range=[1, 2]), "outside"),
    (
        INTEGRITY,
        "inputs_unchanged",
        editing("provenance/after.json", lambda it: it["code"].update(sha256="0")),
        "changed meanwhile",
    ),
    (
        INTEGRITY,
        "no_secrets",
        replacing("labs/source/server.log", "Done", f"tp_{'a' * 43}"),
        "holds a token",
    ),
]


@pytest.mark.parametrize(("check", "part", "damage", "why"), FAILURES, ids=[f[1] for f in FAILURES])
def test_a_broken_rule_fails_its_check(bundle, tmp_path, check, part, damage, why):
    status, found = part_of(damaged(bundle, tmp_path / "copy", damage), check, part)
    assert (status, found.status) == ("fail", "fail")
    assert why in found.reason


GAPS = [
    (MAP, "equal_inits", removing(f"checks/{MAP}/init-3"), "init-3"),
    (RESTORE, "partial_failure", removing(f"checks/{RESTORE}/faults"), "faults"),
    (PLAYER, "two_players", removing(f"checks/{PLAYER}/two_players.json"), "two_players"),
    (DEV, "dependency_error", removing(f"checks/{DEV}/dependency_error.json"), "not recorded"),
    (AUDIT, "marker_only", removing(f"checks/{AUDIT}/marker_only/audit"), "`chain`"),
    (TRACE, "every_tool", removing(f"checks/{TRACE}"), "not recorded"),
    (SMOKE, "finished", lambda top: (top / f"checks/{SMOKE}/error.txt").write_text("Oh."), "Oh."),
    (INTEGRITY, "live_origin", editing("gate.json", origin="replayed"), "replayed"),
    (INTEGRITY, "live_origin", editing("gate.json", version=9), "format version 9"),
]


@pytest.mark.parametrize(("check", "part", "damage", "why"), GAPS, ids=[gap[1] for gap in GAPS])
def test_a_gap_blocks_its_check(bundle, tmp_path, check, part, damage, why):
    status, found = part_of(damaged(bundle, tmp_path / "copy", damage), check, part)
    assert (status, found.status) == ("blocked", "blocked")
    assert why in found.reason


@pytest.mark.parametrize(
    ("damage", "status", "why"),
    [
        (replacing("labs/source/server.log", "Done", "Gone"), "fail", "was changed"),
        (removing("labs/source/server.log"), "blocked", "is missing"),
        (editing("index.json", lambda it: it["files"].update({"../x": "0"})), "fail", "leads out"),
    ],
)
def test_the_index_is_recomputed(bundle, tmp_path, damage, status, why):
    copy = damaged(bundle, tmp_path / "copy", damage, reindex=False)
    _, found = part_of(copy, INTEGRITY, "hashes")
    assert (found.status, why in found.reason) == (status, True)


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
