"""The suite runs once. Copies of its bundle are then damaged, check by check."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.bundles import copying, damaged, editing, removing
from tests.support.command_line import result, tickproof
from tests.support.runs import forge
from tickproof.acceptance.suite.judge import checks, coverage, judge_suite
from tickproof.acceptance.suite.judge.negatives import CAUGHT_BY
from tickproof.acceptance.suite.judge.round_bundle import RoundBundle
from tickproof.evidence.rules import apply
from tickproof.labs import list_labs

pytestmark = pytest.mark.timeout(900)

ROUND = "attempts/lab-2-1/run-2"
NEGATIVES = "attempts/negatives-1"


@pytest.fixture(scope="module")
def performed(session_home, tmp_path_factory):
    return tickproof("suite", "--out", tmp_path_factory.mktemp("suite") / "é", "--json")


@pytest.fixture(scope="module")
def bundle(performed):
    assert performed.code == 0, performed.json.get("reason", performed.err)
    return Path(performed.json["dir"])


def test_every_run_passes_and_every_negative_is_caught_by_its_check(performed, bundle):
    said = performed.json
    assert [[it["status"] for it in run["checks"]] for run in said["runs"]] == [["pass"] * 15] * 5
    for negative in said["negatives"]:
        failing = {it["name"] for it in negative["checks"] if it["status"] == "fail"}
        assert CAUGHT_BY[negative["name"]] in failing
    reasons = {negative["name"]: negative["reason"] for negative in said["negatives"]}
    assert "missed" in reasons["logger_missed_capture"]
    assert "too late" in reasons["logger_late_capture"]
    assert "stage_before" in {lack["name"] for lack in said["acceptance"]["lacks"]}
    assert "[4/4]" in performed.err
    assert not [lab for lab in list_labs() if lab.name.startswith("suite-")]


def test_it_writes_junit_and_json(performed, bundle):
    junit = ElementTree.parse(bundle / "junit.xml")
    assert len(junit.findall(".//testcase")) == 5 * 15 + 8 + len(coverage.RULES)
    assert not junit.findall(".//testcase/*")
    assert json.loads((bundle / "results.json").read_bytes())["digest"] == performed.json["digest"]


def altered_log(edit):
    return editing(f"{ROUND}/captures.json", lambda log: edit(log["observations"]))


def forged(event_type, edit):
    """Edit each event of a type in the round's run, and sign the run anew."""

    def edit_all(events):
        for event in events:
            if event["type"] == event_type:
                edit(event)

    def damage(top):
        original = (top / ROUND / "run").rename(top.with_name("original"))
        forge(original, top / ROUND / "run", events=edit_all)

    return damage


@pytest.mark.parametrize(
    ("check", "damage", "why"),
    [
        (checks.run_manifest, editing(f"{ROUND}/round.json", digest="0"), "not the run"),
        (checks.logger_session, altered_log(lambda log: log[1].update(time=0)), "not what"),
        (checks.transient_captures, altered_log(lambda log: log.pop()), "missed cart 5"),
        (checks.causal_joins, forged("block_use", lambda it: it.update(time=-99)), "ticks after"),
        (checks.causal_joins, forged("entity_exit", lambda it: it.update(cause=None)), "No press"),
        (
            checks.natural_void_captures,
            forged("entity_removed", lambda it: it.update(cause=None)),
            "not as the result of a press",
        ),
        (
            checks.inventory_matches,
            forged("probe_write", lambda it: it["data"]["data"].update(items=[])),
            "lacks what cart",
        ),
        (checks.capture_timing, editing("suite.json", capture_ticks=-1), "ticks late"),
        (checks.jar_provenance, copying("suite.json", f"{ROUND}/logger.jar"), "another jar"),
        (checks.jar_provenance, editing(f"{ROUND}/round.json", logger_version="x-y"), "never"),
        (checks.source_world, editing(f"{ROUND}/round.json", world=["0", "0"]), "not as pinned"),
        (
            checks.restore_verified,
            copying("attempts/lab-1-1/run-1/snapshot.jsonl", f"{ROUND}/snapshot.jsonl"),
            "no restore of this",
        ),
        (checks.answer_matches_oracle, copying(f"{NEGATIVES}/logger_missed_capture", ROUND), "0 c"),
    ],
)
def test_a_damaged_round_fails_the_right_check(bundle, tmp_path, check, damage, why):
    found = apply(check, RoundBundle(damaged(bundle, tmp_path / "copy", damage)).within(ROUND))
    assert (found.status, why in found.reason) == ("fail", True), found


@pytest.mark.parametrize(
    ("rule", "damage", "status", "why"),
    [
        (coverage.finished, removing("attempts/lab-3-1"), "blocked", "never ran"),
        (coverage.cold_fetch, removing("attempts/lab-1-1/downloaded"), "blocked", "not recorded"),
        (coverage.programs, editing("suite.json", jobs={"lab-2": ["run-2"]}), "fail", "one prog"),
        (coverage.fresh_instances, editing("suite.json", jobs={"lab-2": ["run-2"]}), "fail", "1 s"),
        (
            coverage.same_size_jar,
            copying("attempts/lab-1-1/run-1", "attempts/lab-1-1/run-1-swapped"),
            "fail",
            "are the same",
        ),
    ],
)
def test_a_suite_must_be_wide_enough(bundle, tmp_path, rule, damage, status, why):
    found = apply(rule, RoundBundle(damaged(bundle, tmp_path / "copy", damage)))
    assert (found.status, why in found.reason) == (status, True), found


def test_a_negative_that_only_other_checks_catch_does_not_count(bundle, tmp_path):
    swap = copying(f"{NEGATIVES}/inventory_wrong", f"{NEGATIVES}/logger_late_capture")
    judged = judge_suite(damaged(bundle, tmp_path / "copy", swap))
    assert judged.verdict == "fail"
    assert judged.reason == "logger_late_capture: `transient_captures` did not catch it."


@pytest.mark.slow
def test_a_fixture_without_carts_lists_what_does_not_apply(tmp_path):
    said = result("suite", "redstone-lock", "--out", tmp_path / "lock")
    left_out = {it["name"] for it in said["negatives"] if it["status"] == "not_applicable"}
    assert left_out == {"inventory_wrong", "output_order_wrong"}
