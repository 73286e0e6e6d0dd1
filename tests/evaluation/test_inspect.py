"""The Inspect task, with Inspect's mock model calling the real MCP server."""

import json
import math
from pathlib import Path

import pytest

from tests.support.command_line import result
from tests.support.preflight import shorten_preflight
from tickproof.errors import Blocked
from tickproof.fixtures.fixture import load_fixture
from tickproof.formats.evaluation import Evaluation
from tickproof.labs import list_labs
from tickproof.tasks.build import families

inspect_ai = pytest.importorskip("inspect_ai")

from inspect_ai.model import ModelOutput, ModelUsage, get_model  # noqa: E402

MOCK = "mockllm/model"


def solution():
    """Yield tool calls, and be sent the result of each."""
    fixture = load_fixture("minecart-rom")
    carts = (yield "entities", {})["total"]
    yield "probe", {"action": "load", "code": fixture.file("Logger.java").read_text()}
    for _ in range(carts):
        yield "use", {"pos": fixture.spec.inputs[0].pos}
        yield "step", {"ticks": 24}
    log = (yield "probe", {"action": "read"})["observations"]
    yield "answer", {"answer": {"carts": [it["data"] for it in log if it["kind"] == "output"]}}
    yield "submit", {"answer": "done"}


def evaluate(folder, **limits):
    moves = solution()

    def reply(messages, *_):
        last = messages[-1]
        tool, arguments = moves.send(json.loads(last.text) if last.role == "tool" else None)
        output = ModelOutput.for_tool_call(MOCK, tool, json.loads(json.dumps(arguments)))
        output.usage = ModelUsage()  # Without one, Inspect would download a tokenizer.
        return output

    model = get_model(MOCK, custom_outputs=reply)
    [log] = inspect_ai.eval(
        "tickproof/machine", model=model, log_dir=str(folder), display="none", **limits
    )
    assert log.status == "success", log.error
    return log, log.samples[0].scores["flags"]


def passes(log):
    [metrics] = [score.metrics for score in log.results.scores if score.name == "passed"]
    return {metric.name: metric.value for metric in metrics.values()}


@pytest.fixture(autouse=True)
def inspect_home(own_home, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    shorten_preflight(monkeypatch)


def test_a_model_is_scored_from_the_evidence_and_its_log_joins_the_run(tmp_path):
    log, score = evaluate(tmp_path / "logs")
    assert score.value == {"passed": 1, "milestones": 1}, score.explanation
    groups = ("minecart-rom", "level 1", "minecart-rom level 1")
    assert passes(log) == {"mean": 1, "stderr": 0} | dict.fromkeys(groups, 1)
    verified = result("verify", score.metadata["run"], "--expect", score.metadata["digest"])
    assert verified["driver"] == {"kind": "scripted", "name": "inspect"}
    joined = result("run", "import", score.metadata["run"], log.location)
    *calls, _ = joined["tool_calls"]
    assert all(len(it["calls"]) == 1 for it in calls)
    assert [it["calls"][0]["op"] for it in calls[:4]] == ["entities", "probe.load", "use", "step"]


def test_a_model_that_inspect_cuts_short_has_failed_and_leaves_no_lab(tmp_path):
    _, score = evaluate(tmp_path / "logs", message_limit=4)
    assert (score.metadata["class"], score.value["passed"]) == ("AGENT_FAIL", 0)
    assert not list_labs()


def test_an_infrastructure_error_has_no_score(tmp_path, monkeypatch):
    def no_server(*_, **__):
        raise Blocked("There is no Java.")

    monkeypatch.setattr("tickproof.acceptance.evaluation.perform.running.up", no_server)
    _, score = evaluate(tmp_path / "logs")
    assert math.isnan(score.value)
    assert score.explanation == "INFRA_ERROR on sim. There is no Java."


def test_the_set_has_a_sample_for_each_family_and_level():
    from tickproof.acceptance.evaluation.perform.inspect_task import machine

    groups = [(it.metadata["family"], it.metadata["level"]) for it in machine("build-all").dataset]
    assert groups == [(family, level) for family in families.families() for level in (1, 2, 3)]
    assert [sample.id for sample in machine("build-carts", level=[1, 3]).dataset] == [
        *("build-carts-1", "build-carts-3")
    ]
    assert [sample.id for sample in machine().dataset] == ["minecart-rom"]


@pytest.mark.slow
def test_passes_are_averaged_by_family_and_level(tmp_path):
    def reply(*_):
        output = ModelOutput.for_tool_call(MOCK, "submit", {"answer": "I give up."})
        output.usage = ModelUsage()
        return output

    [log] = inspect_ai.eval(
        "tickproof/machine",
        task_args={"fixture": "build-pistons", "level": [1, 2]},
        model=get_model(MOCK, custom_outputs=reply),
        log_dir=str(tmp_path / "logs"),
        display="none",
    )
    assert log.status == "success", log.error
    runs = [Path(sample.scores["flags"].metadata["run"]) for sample in log.samples]
    assert [Evaluation.read(run).level for run in runs] == [1, 2]
    groups = ("pistons", "level 1", "level 2", "pistons level 1", "pistons level 2")
    assert passes(log) == dict.fromkeys(("mean", "stderr", *groups), 0)
