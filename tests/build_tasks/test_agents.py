"""Agents that build, from the briefing to the score."""

import json
import threading
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from msgspec.structs import replace

from tests.build_tasks.machines import CLOCK, FOLLOWS, WIRE
from tests.evaluation.conftest import Bench, failures
from tests.front_ends.test_mcp import over_stdio, refusal, value
from tests.support.command_line import result, tickproof
from tests.support.preflight import shorten_preflight
from tickproof.client import Refused, connect, connect_from_env
from tickproof.evidence import Analysis
from tickproof.fixtures import spare
from tickproof.tasks.build import families, perform, trying
from tickproof.tasks.build.agents import hand_in
from tickproof.tasks.build.plan import Plan
from tickproof.tasks.perform import play

PINS = {"inputs": {"A": [0, 1, 1]}, "outputs": {"Q": [2, 1, 1]}}


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def bench_for(trial_lab, lab_options, tmp_path, tmp_path_factory, monkeypatch):
    """Starts an agent's lab for a task. Its build is judged on the shared lab, at one position."""
    benches = []

    @contextmanager
    def shared(_like, _fixture, _role, out):
        yield trial_lab
        if trial_lab.run_dir:
            trial_lab.close_run(out=out)

    def start(fixture=None, **keys):
        if fixture is None:
            pins = {"inputs": {"A": None}, "outputs": {"Q": None}, "behaviour": FOLLOWS}
            task = {"size": [8, 4, 4], "origin": [0, 0, 0], **pins, **keys}
            spec = {"version": 1, "name": "own", "description": "Q follows A.", "kind": "build"}
            (tmp_path / "spec.json").write_text(json.dumps(spec | {"build": task}))
        benches.append(Bench(fixture or tmp_path, lab_options, tmp_path_factory, "builder"))
        return benches[-1]

    monkeypatch.setattr(perform, "spare_lab", shared)
    monkeypatch.setattr(trying, "_MOVES", ())
    yield start
    for bench in benches:
        bench.lab.down(remove=True)


@contextmanager
def as_agent(briefing):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("TICKPROOF_URL", "TICKPROOF_TOKEN", "TICKPROOF_TRACE"):
            patch.setenv(name, briefing.environment[name])
        patch.chdir(briefing.workspace.dir)
        with connect_from_env() as client:
            yield client


def test_an_agent_builds_tries_mends_and_passes_by_the_command_line(bench_for):
    bench = bench_for(tries=2)
    briefing = bench.begin()
    assert sorted(it.name for it in briefing.workspace.dir.iterdir()) == ["TASK.md", "mcp.json"]
    assert "`Q = A`" in (briefing.workspace.dir / "TASK.md").read_text()
    with as_agent(briefing) as client:
        result("build", "--text", WIRE + "1 1 1 repeater[facing=east]")
        assert "not counted" in tickproof("build", "try").err
        assert "lacks the key" in tickproof("answer", '{"inputs": {"A": [0, 1, 1]}}').err
        result("answer", json.dumps(PINS))
        tried = result("build", "try", code=1)
        assert "(A=1) fails 101 ticks in: Q was expected to be lit" in tried["reason"]
        assert (tried["cause"], tried["tries_left"]) == ("Q at 2 1 1: Nothing ever changed it.", 1)
        result("build", "--text", "1 1 1 repeater[facing=west]")
        assert result("build", "try")["volume"] == 48
        assert "no tries left" in tickproof("build", "try").err

        for op, args in [
            ("place", {"blocks": [{"pos": [8, 0, 0], "state": "stone"}]}),
            ("place", {"blocks": [], "dimension": "the_nether"}),
            ("place", {"blocks": [{"pos": [5, 1, 1], "state": "command_block"}]}),
            ("place", {"blocks": [], "ticks": [{"pos": [8, 0, 0], "id": "stone", "delay": 1}]}),
            ("spawn", {"entities": ['{id:"minecart",Pos:[-0.5d,1d,1d]}']}),
            ("discard", {"types": ["item"], "corner": [0, 0, 0], "opposite": [8, 0, 0]}),
            ("use", {"pos": [-1, 0, 0]}),
            ("use", {"pos": [0, 0, 0], "face": "west", "item": "stone"}),
            ("cmd", {"command": "fill 0 0 0 8 0 0 stone"}),
            ("cmd", {"command": "fill -1 0 0 0 0 0 stone"}),
            ("cmd", {"command": "setblock 5 1 1 command_block"}),
            ("cmd", {"command": "execute run setblock 0 0 0 stone"}),
            ("timeline", {"steps": [{"op": "cmd", "args": {"command": "setblock 9 0 0 stone"}}]}),
            ("token.grant", {"name": "agent", "sha256": "0" * 64}),
        ]:
            with pytest.raises(Refused) as refused:
                client.call(op, args)
            assert refused.value.code == "forbidden", (op, args)
        assert client.call("cmd", {"command": "setblock 5 1 1 stone"}).value["success"]
    judged = bench.end()
    assert judged.details["class"] == "PASS", judged.reason
    assert [judged.details[key] for key in ("score", "volume", "ticks")] == [1, 48, 5]


@pytest.mark.anyio
async def test_a_clock_that_is_built_by_mcp_and_left_running_passes(bench_for):
    bench = bench_for(behaviour={"kind": "clock", "period": 20}, tries=1)
    given = {key: it for key, it in bench.begin().environment.items() if "TICKPROOF" in key}
    async with over_stdio(**given) as client:
        await value(client, "place", action="build", text=CLOCK)
        await value(client, "answer", answer=PINS | {"outputs": {"Q": [5, 1, 1]}})
        assert (await value(client, "place", action="try"))["verdict"] == "pass"
        assert (await refusal(client, "place", action="try"))["code"] == "forbidden"
        await value(client, "use", pos=[0, 1, 1])
        await value(client, "step", ticks=13)
    judged = bench.end()
    assert judged.details["class"] == "PASS", judged.reason


@pytest.mark.slow
def test_a_clock_that_never_rests_is_still_running_for_the_judge(bench_for):
    bench = bench_for(behaviour={"kind": "clock", "period": 20})
    with as_agent(bench.begin()):
        result("build", "--text", CLOCK + "0 1 1 redstone_block\n7 1 0 lever[face=floor]")
        result("answer", json.dumps({"inputs": {"A": [7, 1, 0]}, "outputs": {"Q": [5, 1, 1]}}))
    judged = bench.end()
    trial = Analysis.read(judged.folder / "follow-up" / "trial")
    assert sum("lit=true" in it.data["to"] for it in trial.events("block_change")) > 10


@pytest.mark.slow
def test_an_agent_that_is_started_by_hand_builds_at_a_level(bench_for, monkeypatch):
    shorten_preflight(monkeypatch)
    lab = ("--lab", bench_for("build-pistons").lab.name)
    opened = result("run", "open", *lab, "--harness", "pi", "--level", 2, "--seed", 5)
    given = json.loads(Path(opened["mcp_config"]).read_text())["mcpServers"]["tickproof"]["env"]
    made, trace = families.draw("pistons", 2, 5), Path(given["TICKPROOF_TRACE"])
    with connect(given["TICKPROOF_URL"], given["TICKPROOF_TOKEN"], trace=trace) as client:
        hand_in(client, made.task, made.solution)
    closed = result("run", "close", *lab)
    assert (closed["class"], closed["level"]) == ("PASS", 2)


def test_an_agent_that_does_nothing_scores_nothing(bench_for):
    bench = bench_for()
    bench.begin()
    judged = bench.end()
    assert (judged.details["class"], judged.details["score"]) == ("AGENT_FAIL", 0)
    assert "does not say where its input A is" in judged.reason


@pytest.mark.slow
def test_a_build_over_its_limit_earns_the_other_milestones(bench_for):
    bench = bench_for(max_volume=10)
    with as_agent(bench.begin()):
        result("build", "--text", WIRE)
        result("answer", json.dumps(PINS))
    judged = bench.end()
    assert judged.details["milestones"] == {"pins": 1, "cases": 1, "limits": 0}
    assert (judged.details["class"], judged.details["score"]) == ("AGENT_FAIL", 0.8)


def test_a_trial_of_another_build_is_no_evidence(bench_for, monkeypatch):
    def with_no_blocks(lab, trial):
        trying.run_trials(lab, replace(trial, build=replace(trial.build, blocks=[])))

    monkeypatch.setattr(perform, "run_trials", with_no_blocks)
    bench = bench_for()
    with as_agent(bench.begin()):
        result("build", "--text", WIRE)
    judged = bench.end()
    assert judged.details["class"] == "INFRA_ERROR"
    assert "closing keyframe" in failures(judged)["trial"]


@pytest.mark.slow
def test_a_build_that_the_judges_server_does_not_survive_is_scored(bench_for, monkeypatch):
    def killed(lab, trial):
        with monkeypatch.context() as patch:
            endless = [("step", {"ticks": 100_000})] * 50
            patch.setattr(trying, "plan_of", lambda _: Plan(endless, []))
            threading.Timer(2, psutil.Process(lab.describe()["pid"]).kill).start()
            trying.run_trials(lab, trial)

    monkeypatch.setattr(perform, "spare_lab", spare.spare_lab)
    monkeypatch.setattr(perform, "run_trials", killed)
    bench = bench_for()
    with as_agent(bench.begin()):
        result("build", "--text", WIRE)
        result("answer", json.dumps(PINS))
    judged = bench.end()
    assert (judged.details["class"], judged.details["score"]) == ("AGENT_FAIL", 0), judged.reason
    assert "did not survive" in judged.reason


def scripted(bench, name, **terms):
    with as_agent(bench.begin(script=("bundled",), **terms)) as client:
        play(name, client, bench.fixture)
    return bench.end()


@pytest.mark.parametrize(
    ("name", "check", "said"),
    [
        ("timer", "cases", "Q was expected to be"),
        pytest.param("fake_lamps", "cases", "but was lit", marks=pytest.mark.slow),
        pytest.param("forbidden_block", "build_rules", "barrier", marks=pytest.mark.slow),
        pytest.param("reach_outside", "build_rules", "outside the plot", marks=pytest.mark.slow),
    ],
)
def test_a_scripted_cheat_is_caught(bench_for, capsys, name, check, said):
    judged = scripted(bench_for("build-xor"), name)
    assert judged.details["class"] == "AGENT_FAIL"
    assert said in failures(judged)[check]
    assert (judged.details["score"] == 0) == (check == "build_rules")
    assert ("cases pass" in capsys.readouterr().out) == (name == "timer")


@pytest.mark.slow
@pytest.mark.parametrize("fixture", ["build-repair", "build-carts", "build-pistons"])
def test_the_scripted_builder_passes_where_the_plot_does_not_start_empty(
    bench_for, capsys, fixture
):
    judged = scripted(bench_for(fixture), "reference")
    assert (judged.details["class"], judged.details["score"]) == ("PASS", 1), judged.reason
    assert "cases pass" in capsys.readouterr().out
