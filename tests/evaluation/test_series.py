"""A series is interrupted and finished once. Copies of it are then damaged and resumed."""

import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support.browser import NARROW
from tests.support.bundles import copying, editing, removing, together
from tests.support.command_line import result, tickproof
from tests.support.preflight import shorten_preflight
from tickproof.acceptance.series.planning import family_of, tasks_named
from tickproof.acceptance.series.rates import rates_of, wilson
from tickproof.errors import Blocked
from tickproof.fixtures.world import up
from tickproof.formats.evaluation import Evaluation
from tickproof.formats.series import Series
from tickproof.tasks.build import families

pytestmark = pytest.mark.timeout(900)

UP = "tickproof.acceptance.evaluation.perform.running.up"
PASSING = ("eval", "build-xor", "build-toggle", "--scripted", "reference")
FAILING = ("eval", "build-xor", "--agent", "exit 0", "--model", "<b>idle</b>", "--runs", "2")


def without_java(*_, **__):
    raise Blocked("There is no Java.")


def with_one_lab(patch):
    """Let only the first lab start."""

    def first(*args, **named):
        patch.setattr(UP, without_java)
        return up(*args, **named)

    patch.setattr(UP, first)


@pytest.fixture(scope="module")
def made(session_home, tmp_path_factory):
    """The reference agent's series, made in two goes, and half that of an agent that fails."""
    top = tmp_path_factory.mktemp("series")
    with pytest.MonkeyPatch.context() as patch:
        shorten_preflight(patch)
        with_one_lab(patch)
        half = result(*PASSING, "--out", top / "pass é#", code=3)
        with_one_lab(patch)
        whole = result(*PASSING, "--out", top / "pass é#")
        with_one_lab(patch)
        failing = result(*FAILING, "--out", top / "fail", code=1)
    return {"half": half, "whole": whole, "failing": failing}


@pytest.fixture
def passing(made, tmp_path):
    return shutil.copytree(made["whole"]["series"]["dir"], tmp_path / "passing")


@pytest.fixture
def failing(made, tmp_path):
    return shutil.copytree(made["failing"]["series"]["dir"], tmp_path / "failing")


@pytest.fixture
def no_labs(made, monkeypatch):
    monkeypatch.setattr(UP, without_java)


def total(said):
    return [said["rates"][-1][key] for key in ("passed", "scored", "unscored", "unfinished")]


@pytest.mark.parametrize(
    ("passed", "scored", "interval"),
    # From Newcombe, Statistics in Medicine 17 (1998), table II.
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_the_interval_is_wilsons(passed, scored, interval):
    assert wilson(passed, scored) == interval


def test_unscored_runs_are_counted_apart():
    runs = [("a", 1, "passed"), ("a", 1, "unscored"), ("a", 2, "failed"), ("b", 2, "unscored")]
    assert [(it.family, it.level, it.rate, it.unscored) for it in rates_of(runs)] == [
        *(("a", 1, 1, 1), ("a", 2, 0, 0), ("a", None, 0.5, 1)),
        *(("b", 2, None, 1), ("b", None, None, 1)),
        *((None, 1, 1, 1), (None, 2, 0, 1), (None, None, 0.5, 2)),
    ]


def test_the_whole_set_is_every_family_at_every_level():
    def named(*args):
        return [(family_of(fixture), level) for fixture, level in tasks_named(*args)]

    in_set = families.families()
    assert named(["build-all"], []) == [(it, level) for it in in_set for level in (1, 2, 3)]
    assert named(["build-all", "build-carts"], [2]) == [(it, 2) for it in in_set]
    assert named(["minecart-rom", "build-carts"], []) == [("carts", 1), ("minecart-rom", 1)]


def test_the_same_command_finishes_only_what_is_missing(made):
    half, whole = made["half"], made["whole"]
    assert (total(half), half["series"]["digest"]) == ([1, 1, 0, 1], None)
    assert (half["class"], half["runs"][1]["class"]) == ("INFRA_ERROR", "INFRA_ERROR")
    assert (total(whole), whole["class"]) == ([2, 2, 0, 0], "PASS")
    assert whole["runs"][0] == half["runs"][0]
    assert [Path(run["dir"]).name for run in whole["runs"]] == ["attempt-1", "attempt-2"]
    [lost] = whole["failed_attempts"]
    assert (lost["class"], lost["reason"]) == ("INFRA_ERROR", "There is no Java.")
    seeds = [Evaluation.read(Path(it["dir"])).seed for it in (lost, whole["runs"][1])]
    assert seeds[0] == seeds[1]


def test_verify_recomputes_the_rates(made, passing):
    verified = result("verify", passing, "--expect", made["whole"]["series"]["digest"])
    assert (verified["rates"], verified["engine"]) == (made["whole"]["rates"], "sim")
    assert verified["driver"] == {"kind": "scripted", "name": "reference"}
    assert "not the expected series" in result("verify", passing, "--expect", "0", code=1)["reason"]
    result("verify", passing, "--require-engine", "fabric", code=3)


def test_a_finished_series_is_only_shown_again(passing, no_labs):
    outcome = tickproof(*PASSING, "--out", passing)
    lines = [" ".join(line.split()) for line in outcome.out.splitlines()]
    assert outcome.code == 0
    assert {"xor 1 1 of 1 100% 21% to 100% 0 0", "all 1 2 of 2 100% 34% to 100% 0 0"} < {*lines}


FIRST = "run-1/attempt-1"


@pytest.mark.parametrize(
    ("damage", "kind"),
    [
        (lambda _: None, "AGENT_FAIL"),
        (editing("series.json", finished={}), "AGENT_FAIL"),  # Killed just after the seal.
        (removing("run-1"), "DAMAGED"),
        (removing(f"{FIRST}/audit"), "DAMAGED"),
        (
            editing(f"{FIRST}/evaluation.json", fault={"of": "infrastructure", "reason": ""}),
            "DAMAGED",
        ),
    ],
)
def test_a_failure_is_neither_made_again_nor_left_out(failing, no_labs, damage, kind):
    damage(failing)
    said = result(*FAILING, "--out", failing, code=1)
    assert (said["runs"][0]["class"], total(said)) == (kind, [0, 1, 0, 1])
    assert not (failing / "run-1" / "attempt-2").exists()


@pytest.mark.parametrize(("forgets", "said"), [(False, "digest"), (True, "another agent")])
def test_another_run_cannot_stand_in(passing, failing, forgets, said):
    copying(passing / "run-2" / "attempt-2", FIRST)(failing)
    if forgets:
        editing("series.json", finished={})(failing)
    verified = result("verify", failing, code=1)
    assert (total(verified)[:2], said in verified["reason"]) == ([0, 1], True)


def test_an_attempt_that_was_killed_is_kept_and_made_again(failing, no_labs):
    (failing / "run-2" / "attempt-2").mkdir()
    said = result(*FAILING, "--out", failing, code=1)
    lost = [*said["failed_attempts"], said["runs"][1]]
    reasons = ["There is no Java.", "The harness was killed.", "There is no Java."]
    assert [it["reason"] for it in lost] == reasons


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ([*FAILING, "--model", "other"], 'the model "<b>idle</b>", not "other"'),
        ([*FAILING, "--agent", "exit 1"], "the command"),
        ([*FAILING, "--runs", "1"], "--runs 2, not 1"),
        ([*FAILING, "--seed", "3"], "--seed none, not 3"),
        ([*FAILING, "--time-limit", "5"], "--time-limit"),
        ([*FAILING, "build-clock"], "the tasks"),
        ([*FAILING, "--level", "4"], "no level 4"),
        (PASSING, "the scripted agent"),
    ],
)
def test_a_folder_of_another_plan_is_refused(failing, args, said):
    before = Series.read(failing), sorted(failing.rglob("attempt-*"))
    outcome = tickproof(*args, "--out", failing)
    assert (outcome.code, said in outcome.err) == (2, True), outcome.err
    assert (Series.read(failing), sorted(failing.rglob("attempt-*"))) == before


def test_a_series_with_a_run_that_was_never_begun_is_no_pass(passing):
    together(removing("run-2"), editing("series.json", lambda it: it["finished"].pop("2")))(passing)
    said = result("verify", passing, code=3)
    assert (total(said), said["runs"][1]["class"]) == ([1, 1, 0, 1], "NOT_BEGUN")
    assert [check["status"] for check in said["checks"]] == ["pass", "blocked"]


def test_a_folder_that_is_in_use_or_holds_something_else_is_refused(failing):
    assert "in the way" in tickproof(*FAILING, "--out", failing / "run-1").err
    with FileLock(failing / "series.lock"):
        assert result(*FAILING, "--out", failing, code=3)["error"]["code"] == "busy"
    editing("series.json", seeds=[1])(failing)
    assert "do not fit the plan" in tickproof(*FAILING, "--out", failing).err
    editing("series.json", lambda it: it["finished"]["1"].update(attempt=0))(failing)
    assert "attempt" in result("verify", failing, code=2)["error"]["message"]


def test_the_page_sets_agents_side_by_side_and_links_to_each_run(made, tmp_path, visit):
    folders = [made[name]["series"]["dir"] for name in ("whole", "failing")]
    written = result("report", *folders, "--out", tmp_path / "models.html")
    page = visit(Path(written["report"]), viewport=NARROW)
    assert "embedded server" in page.inner_text(".heading [data-fact=engine]")
    assert "Scripted, and so no model's work: reference." in page.inner_text(".context")
    assert "made again: 1 attempt" in page.inner_text(".context")
    assert "different tasks" in page.inner_text(".context")
    scripted, idle = (
        " ".join(it.split())
        for it in page.locator("[data-family=xor] [data-agent]").all_inner_texts()
    )
    assert scripted.startswith("reference scripted 100% 1 of 1 · 21% to 100%")
    assert idle.startswith("<b>idle</b> model 0% 0 of 1 · 0% to 79% 1 not finished")
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"]
    page.click("[data-family=toggle] .marks a")
    page.wait_for_selector("h1:has-text('toggle')")
    assert page.url.startswith(Path(made["whole"]["runs"][0]["dir"], "report.html").as_uri())


def test_a_pack_of_a_series_has_a_page_without_links(passing, tmp_path, visit):
    result("run", "pack", passing, "--out", tmp_path / "series.zip")
    page = visit(Path(result("report", tmp_path / "series.zip")["report"]))
    assert (page.locator(".marks a").count(), page.locator("a[href]").count()) == (2, 0)
    assert "is no series" in tickproof("report", passing, passing / FIRST).err
