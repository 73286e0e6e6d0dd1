"""The suite of a build runs once. Copies of its bundle are then damaged, rule by rule."""

from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest

from tests.support.bundles import copying, damaged, editing, forging, removing, together, writing
from tests.support.command_line import result, tickproof
from tests.support.preflight import shorten_preflight
from tickproof.acceptance.suite.judge import builds, judge_suite
from tickproof.acceptance.suite.judge.round_bundle import RoundBundle
from tickproof.evidence.rules import apply
from tickproof.files import sha256_file
from tickproof.formats.canonical import new_token
from tickproof.formats.trial import TRIAL, Trial
from tickproof.labs import start_lab
from tickproof.tasks.build import families
from tickproof.tasks.build.trying import try_build

pytestmark = pytest.mark.timeout(900)

ROUND = "attempts/lab-2-1/run-2"
NEGATIVES = "attempts/negatives-1"
replace = msgspec.structs.replace


@pytest.fixture(scope="module")
def trials(session_home, lab_options, tmp_path_factory):
    """A folder with the trial of a build that passes, and of some that do not."""
    folder, drawn = tmp_path_factory.mktemp("trials"), families.draw("xor")
    good = Trial(Trial.VERSION, drawn.task, drawn.solution, 1, drawn.task.origin)
    leverless = [it for it in good.build.blocks if it.pos != good.inputs["A"]]
    tried = {
        "good": good,
        "no_lever": replace(good, build=replace(good.build, blocks=leverless)),
        "too_large": replace(good, task=replace(good.task, max_volume=1)),
    }
    lab = start_lab("frozen-builds", lab_options)
    try:
        for name, trial in tried.items():
            try_build(lab, trial, folder / name)
    finally:
        lab.down(remove=True)
    return folder


@pytest.fixture(scope="module")
def performed(trials):
    return result("suite", "--from", trials / "good", "--out", trials / "suite é")


@pytest.fixture(scope="module")
def bundle(performed):
    return Path(performed["dir"])


def test_the_build_passes_on_fresh_seeds_and_each_negative_is_caught(performed, bundle, trials):
    rounds = {run["name"]: {it["status"] for it in run["checks"]} for run in performed["runs"]}
    assert rounds == {name: {"pass"} for name in ("run-1", "run-2", "run-3", "control")}
    reasons = {it["name"]: it["reason"] for it in performed["negatives"] if it["status"] == "pass"}
    assert reasons.keys() == builds.CAUGHT_BY.keys()
    assert "was expected" in reasons["broken_copy"]
    assert "outside the plot" in reasons["outside_plot"]
    assert performed["cites"]["digest"] == result("verify", trials / "good")["digest"]
    verified = result("verify", bundle, "--expect", performed["digest"])
    assert (verified["engine"], verified["runs"]) == ("sim", performed["runs"])


def test_it_writes_junit_and_a_page(performed, bundle, visit):
    cases = list(ElementTree.parse(performed["junit"]).iter("testcase"))
    assert len(cases) == 4 * len(builds.CHECKS) + len(builds.CAUGHT_BY) + len(builds.RULES)
    assert not any(map(len, cases))
    page = visit(bundle / "report.html")
    page.click("[data-row=broken_copy] a")
    assert "was expected" in page.inner_text(".heading .reason")


def statuses(judgement):
    details = judgement.details
    return {it["name"]: it["status"] for it in (*details["checks"], *details["negatives"])}


@pytest.mark.parametrize(
    ("check", "source", "status", "said"),
    [
        ("evidence", f"{NEGATIVES}/audit_edited/run", "fail", "`chain`"),
        ("evidence", f"{NEGATIVES}/trial_edited/run", "fail", "trial.json"),
        ("own_lab", "attempts/lab-1-1/run-1/run", "fail", "another lab's"),
        ("frozen_build", f"{NEGATIVES}/broken_copy/run", "fail", "another build"),
        ("frozen_build", "too_large", "fail", "another task"),
        ("rules", f"{NEGATIVES}/outside_plot/run", "fail", "outside the plot"),
        ("pins", "no_lever", "fail", "must be a lever"),
        ("cases", f"{NEGATIVES}/broken_copy/run", "fail", "was expected"),
        ("cases", "no_lever", "blocked", "Not reached"),
        ("limits", "too_large", "fail", "may be 1"),
    ],
)
def test_each_check_of_a_round_can_fail(bundle, trials, tmp_path, check, source, status, said):
    run = trials / source if (trials / source).exists() else source
    copy = damaged(bundle, tmp_path / "copy", copying(run, f"{ROUND}/run"))
    found = apply(getattr(builds, check), RoundBundle(copy).within(ROUND))
    assert (found.status, said in found.reason) == (status, True), found.reason


def test_a_whole_run_of_other_calls_is_no_evidence(bundle, tmp_path):
    def hide_the_clicks(top):
        editing(f"{ROUND}/run/{TRIAL}", seed=5)(top)
        signed = sha256_file(top / ROUND / "run" / TRIAL)
        forging(
            f"{ROUND}/run", events=lambda log: log[0]["data"]["inputs"].update({TRIAL: signed})
        )(top)

    copy = damaged(bundle, tmp_path / "copy", hide_the_clicks)
    found = apply(builds.evidence, RoundBundle(copy).within(ROUND))
    assert (found.status, "not those that try" in found.reason) == ("blocked", True), found.reason


def citing_another(manifest):
    manifest["cites"]["digest"] = "0" * 64


ONE_LAB_TWICE = copying("attempts/lab-1-1/run-1", ROUND)


@pytest.mark.parametrize(
    ("rule", "damage", "said"),
    [
        ("finished", removing("attempts/lab-3-1"), "never ran"),
        ("source_passed", copying(f"{NEGATIVES}/broken_copy/run", "source"), "had not passed"),
        ("source_passed", editing("suite.json", citing_another), "not the one that is cited"),
        ("fresh_instances", ONE_LAB_TWICE, "Only 2 servers"),
        ("fresh_seeds", ONE_LAB_TWICE, "used twice"),
        ("fresh_seeds", copying("source", f"{ROUND}/run"), "used twice"),
        ("hashes", writing("fixture/build.json", "{}"), "was changed"),
        ("no_secrets", writing("note.txt", new_token()), "holds a token"),
        ("inputs_unchanged", writing("fixture/build.json", "{}"), "not the file that was used"),
    ],
)
def test_each_rule_of_the_whole_can_fail(bundle, tmp_path, rule, damage, said):
    copy = damaged(bundle, tmp_path / "copy", damage, reindex=rule != "hashes")
    [found] = [apply(it, RoundBundle(copy)) for it in builds.RULES if it.__name__ == rule]
    assert (found.status != "pass", said in found.reason) == (True, True), found.reason


def test_a_negative_that_is_not_caught_fails_the_suite(bundle, tmp_path):
    harmless = (copying(f"{NEGATIVES}/control", f"{NEGATIVES}/{it}") for it in builds.CAUGHT_BY)
    judgement = judge_suite(damaged(bundle, tmp_path / "copy", together(*harmless)))
    assert judgement.verdict == "fail"
    assert {statuses(judgement)[name] for name in builds.CAUGHT_BY} == {"fail"}


def test_a_negative_that_is_missing_or_spoilt_blocks_it(bundle, tmp_path):
    damage = together(
        removing(f"{NEGATIVES}/audit_missing"),
        copying(f"{NEGATIVES}/audit_edited", f"{NEGATIVES}/other_build"),
        copying(f"{NEGATIVES}/outside_plot", f"{NEGATIVES}/broken_copy"),
    )
    judgement = judge_suite(damaged(bundle, tmp_path / "copy", damage))
    blocked = {name for name, status in statuses(judgement).items() if status == "blocked"}
    assert (judgement.verdict, blocked) == (
        "blocked",
        {"audit_missing", "other_build", "broken_copy"},
    )


def test_only_a_build_that_has_passed_is_frozen(trials, tmp_path):
    for args, said in (
        (["--from", trials / "too_large"], "Only a build that has passed"),
        (["build-xor"], "Give --from"),
        (["minecart-rom", "--from", trials / "good"], "holds its own task"),
    ):
        outcome = tickproof("suite", *args, "--out", tmp_path / "suite")
        assert (outcome.code, said in outcome.err, (tmp_path / "suite").exists()) == (
            2,
            True,
            False,
        )


@pytest.mark.slow
def test_an_agents_build_is_frozen_from_its_pack(own_home, tmp_path, monkeypatch):
    shorten_preflight(monkeypatch)
    run = result("eval", "build-toggle", "--scripted", "reference", "--out", tmp_path / "run")
    result("run", "pack", tmp_path / "run", "--out", tmp_path / "run.zip")
    said = result("suite", "--from", tmp_path / "run.zip", "--out", tmp_path / "suite")
    assert (said["cites"]["stage"], said["cites"]["digest"]) == ("eval", run["digest"])
    frozen = tmp_path / "suite" / "fixture"
    assert result("judge", frozen, frozen / "build.json")["volume"] == run["volume"]
