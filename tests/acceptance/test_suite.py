"""The suite runs once. Copies of its bundle are then damaged, check by check."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.bundles import (
    copying,
    damaged,
    editing,
    forging,
    forging_events,
    removing,
    together,
    writing,
)
from tests.support.command_line import result, tickproof
from tickproof.acceptance import integrity
from tickproof.acceptance.suite.judge import checks, coverage, judge_suite
from tickproof.acceptance.suite.judge.negatives import CAUGHT_BY
from tickproof.acceptance.suite.judge.round_bundle import RoundBundle
from tickproof.evidence.rules import apply
from tickproof.formats.canonical import new_token
from tickproof.labs import list_labs

pytestmark = pytest.mark.timeout(900)

ROUND = "attempts/lab-2-1/run-2"
RUN = f"{ROUND}/run"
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


def empty_the_captures(events):
    for event in events:
        if event["type"] == "probe_write":
            event["data"]["data"]["items"] = []


ROUND_FAILURES = [
    (checks.run_manifest, editing(f"{ROUND}/round.json", digest="0"), "not the run"),
    (checks.logger_session, altered_log(lambda log: log[1].update(time=0)), "not what"),
    (checks.transient_captures, altered_log(lambda log: log.pop()), "missed cart 5"),
    (checks.causal_joins, forging_events(RUN, "block_use", time=-99), "ticks after"),
    (checks.causal_joins, forging_events(RUN, "entity_exit", cause=None), "No press"),
    (
        checks.natural_void_captures,
        forging_events(RUN, "entity_removed", cause=None),
        "not as the result of a press",
    ),
    (
        checks.inventory_matches,
        forging(RUN, events=empty_the_captures),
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
    (checks.audit_oracle, removing(f"{RUN}/audit"), "no audit log"),
    (checks.audit_oracle, forging_events(RUN, "entity_exit", cause=None), "`joins`"),
    (checks.agent_operations, copying(f"{NEGATIVES}/no_machine_operation", ROUND), "an input"),
    (checks.output_order, altered_log(lambda log: log.reverse()), "The log has cart"),
    (
        checks.inventory_matches_program,
        copying(f"{NEGATIVES}/inventory_wrong", ROUND),
        "other items",
    ),
]
SUITE_FAILURES = [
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
    (coverage.finished, editing("suite.json", jobs=None), "fail", "does not fit its schema"),
    (coverage.cold_fetch, writing("attempts/lab-1-1/downloaded", "?"), "fail", "the spec pins"),
    (integrity.hashes, editing("index.json", files={"suite.json": "0"}), "fail", "was changed"),
    (integrity.no_secrets, writing("note.txt", new_token()), "fail", "note.txt holds a token"),
    (integrity.inputs_unchanged, editing("provenance/after.json", tools={}), "fail", "changed"),
]


def test_every_rule_has_a_case_that_fails_it():
    assert {check for check, *_ in ROUND_FAILURES} == set(checks.CHECKS)
    assert {rule for rule, _, status, _ in SUITE_FAILURES if status == "fail"} == {*coverage.RULES}


@pytest.mark.parametrize(("check", "damage", "why"), ROUND_FAILURES)
def test_a_damaged_round_fails_the_right_check(bundle, tmp_path, check, damage, why):
    found = apply(check, RoundBundle(damaged(bundle, tmp_path / "copy", damage)).within(ROUND))
    assert (found.status, why in found.reason) == ("fail", True), found


@pytest.mark.parametrize(("rule", "damage", "status", "why"), SUITE_FAILURES)
def test_a_damaged_suite_breaks_the_right_rule(bundle, tmp_path, rule, damage, status, why):
    copy = damaged(bundle, tmp_path / "copy", damage, reindex=rule is not integrity.hashes)
    found = apply(rule, RoundBundle(copy))
    assert (found.status, why in found.reason) == (status, True), found


def test_no_negative_counts_if_nothing_was_provoked(bundle, tmp_path):
    swaps = (copying(f"{NEGATIVES}/control", f"{NEGATIVES}/{name}") for name in CAUGHT_BY)
    judged = judge_suite(damaged(bundle, tmp_path / "copy", together(*swaps)))
    assert [(it["status"], it["reason"]) for it in judged.details["negatives"]] == [
        ("fail", f"`{check}` did not catch it.") for check in CAUGHT_BY.values()
    ]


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
