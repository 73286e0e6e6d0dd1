"""`tickproof test` and pytest: finding tests, the verdict, and what is written."""

import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.machine_files.samples import (
    LAMP,
    check,
    delay_line,
    flint,
    gametest,
    lamp_test,
    structure,
    write_json,
)
from tests.support.command_line import result, tickproof
from tests.support.plot import SPOT, words
from tickproof.testing.finding import find_cases

MACHINES = Path(os.environ.get("TICKPROOF_CORPUS", ""), "machines")


@pytest.fixture
def folder(tmp_path):
    """One test of each outcome, among files that are no tests."""
    root = tmp_path / "tests é"
    lamp_test(root / "lamps", "lights", check(3, [2, 1, 0], LAMP))
    lamp_test(root / "lamps", "too_soon", check(2, [2, 1, 0], LAMP))
    flint(root, "summons", {"at": 0, "do": "breed"}, tags=["mobs"])
    gametest(root, "optional", delay_line("fail"), required=False)
    gametest(root, "by_hand", manual_only=True)
    structure(root / "house.nbt", {(0, 0, 0): "stone"})
    write_json(root / "package.json", {"name": "tests"})
    (root / "LICENSE").write_text("MIT")
    return root


def names(*paths, keywords=()):
    return [case.name for case in find_cases(paths, keywords).cases]


def test_each_test_is_found_once_and_other_files_are_left_out(folder):
    assert names(folder, folder / "optional.snbt") == ["lights", "too_soon", "optional", "summons"]
    left_out = [Path(it["file"]).name for it in find_cases([folder]).left_out]
    assert left_out == ["by_hand.json", "house.nbt", "package.json"]
    assert names(folder / "by_hand.snbt") == ["by_hand"]


@pytest.mark.parametrize(
    ("keyword", "found"),
    [
        ("LAMPS and not soon", ["lights"]),
        ("mobs or by_h*d", ["by_hand", "summons"]),
    ],
)
def test_keywords_match_names_files_and_tags(folder, keyword, found):
    assert names(folder, keywords=[keyword]) == found


def test_a_data_packs_instances_each_make_a_test_of_their_structure(tmp_path):
    data = tmp_path / "data"
    file = structure(data / "demo/structure/lines/slow.nbt", delay_line())
    for name in ("first", "second"):
        instance = {"structure": "demo:lines/slow", "max_ticks": 9}
        write_json(data / f"other/test_instance/{name}.json", instance)
    assert names(tmp_path) == names(file) == ["first", "second"]


def test_no_tests_is_no_pass(folder, tmp_path):
    (tmp_path / "empty").mkdir()
    for args in ([tmp_path / "empty"], [folder, "-k", "nothing"], [folder / "house.nbt"], ["gone"]):
        assert "error" in result("test", *args, code=2)


def test_a_faulty_file_in_a_folder_fails_and_one_that_is_unsupported_blocks(folder):
    assert result("test", folder, "-k", "summons", code=3)["verdict"] == "blocked"
    (folder / "torn.json").write_text('{"name": "to')
    (case,) = result("test", folder, "-k", "torn", code=1)["cases"]
    assert "this is not JSON" in case["reason"]


def test_a_folder_gives_counts_junit_and_the_runs_of_its_failures(folder, tmp_path, own_home):
    out, junit = tmp_path / "runs", tmp_path / "ci/results.xml"
    outcome = tickproof("test", folder, "--jobs", 2, "--out", out, "--junit", junit, "--json")
    said = outcome.json
    assert (outcome.code, said["verdict"], said["engine"]) == (1, "fail", "sim")
    assert (said["passed"], said["failed"], said["unsupported"]) == (1, 2, 1)
    assert [it["ticks"] for it in said["cases"]] == [3, 2, 8, 0]
    assert "[4/4]" in outcome.err
    reports = {Path(it["report"]) for it in said["cases"] if it["report"]}
    assert set(out.glob("*/report.html")) == reports
    assert len(reports) == 2
    assert not [*own_home.glob("runs/*"), *own_home.glob("labs/*/lab.json")]
    cases = ElementTree.parse(junit).iter("testcase")
    assert {it.get("name"): [part.tag for part in it] for it in cases} == {
        "lights": [],
        "too_soon": ["failure"],
        "optional": ["skipped"],
        "summons": ["error"],
    }


def test_a_test_that_is_not_required_does_not_fail_the_verdict(folder):
    outcome = tickproof("test", folder, "-k", "optional or lights")
    assert outcome.code == 0
    assert "which is not required" in outcome.out
    assert outcome.out.endswith("1 passed, 1 failed, 0 unsupported on sim\n")


def test_pytest_collects_the_same_tests_on_request(folder, pytester):
    assert pytester.runpytest(folder).ret == pytest.ExitCode.NO_TESTS_COLLECTED
    ran = pytester.runpytest_subprocess(folder, "--tickproof-files")
    ran.assert_outcomes(passed=1, failed=1, xfailed=1, skipped=1)
    ran.stdout.fnmatch_lines(["At tick 2, block 2 1 0, *", "Report: *report.html"])


@pytest.mark.skipif(not MACHINES.is_dir(), reason="TICKPROOF_CORPUS has no machines")
def test_other_peoples_tests_pass_and_the_goat_is_unsupported():
    folders = ("gametests", "old", "flint", "gametests-with-mobs")
    said = result("test", *(MACHINES / name for name in folders), code=3)
    assert [it["name"] for it in said["cases"] if it["status"] != "passed"] == ["goat_jump"]
    assert (said["passed"], said["unsupported"]) == (11 + 2 + 26, 1)
    assert [it["ticks"] for it in said["cases"][11:13]] == [74, 85]


def test_one_file_holds_a_whole_timeline_and_options_override_it(plot, tmp_path):
    place = {"op": "cmd", "args": {"command": f"setblock {words(SPOT)} stone"}, "label": "wall"}
    script = {
        "steps": [{"at": 3, **place}],
        "cells": [{"name": "spot", "pos": SPOT}],
        "stop": [{"pos": SPOT, "is": ["dirt"]}],
        "ticks": 9,
    }
    file, lab = write_json(tmp_path / "script.json", script), ("--lab", plot.lab.name)
    said = result("timeline", file, *lab)
    assert (said["ticks"], [it["tick"] for it in said["history"]]) == (9, [0, 3])
    assert "[0] cmd: wall" in tickproof("why", said["history"][1]["seq"], *lab).out
    assert result("timeline", file, "--ticks", 4, *lab)["ticks"] == 4
    write_json(file, {"steps": [{"until": script["stop"], "within": 9}], "ticks": 2})
    assert result("timeline", file, *lab, code=1)["stopped"] == "ticks"
    write_json(file, script | {"cell": []})
    assert result("timeline", file, *lab, code=2)["error"]["fix"] == "Did you mean cells?"
