"""The Inspect task, with Inspect's mock model calling the real MCP server."""

import json
import math

import pytest

from tests.support.command_line import result
from tests.support.preflight import shorten_preflight
from tickproof.errors import Blocked
from tickproof.fixtures.fixture import load_fixture
from tickproof.labs import list_labs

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


@pytest.fixture(autouse=True)
def inspect_home(own_home, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    shorten_preflight(monkeypatch)


def test_a_model_is_scored_from_the_evidence_and_its_log_joins_the_run(tmp_path):
    log, score = evaluate(tmp_path / "logs")
    assert score.value == {"passed": 1, "milestones": 1}, score.explanation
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
