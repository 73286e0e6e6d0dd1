"""A mock of a model builds a gate through Inspect and the real MCP server."""

import pytest

from tests.evaluation import test_inspect
from tests.evaluation.test_inspect import inspect_home  # noqa: F401 (a fixture)

GATE = """
    0 100 0 5 100 3 stone
    0 101 0 lever[face=floor]
    0 101 3 lever[face=floor]
    1 101 0 3 101 3 redstone_wire
    2 101 1 2 101 2 comparator[facing=west,mode=subtract]
    3 101 0 air
    3 101 3 air
    4 101 1 repeater[facing=west]
    5 101 1 redstone_lamp
"""
PINS = {"inputs": {"A": [0, 101, 0], "B": [0, 101, 3]}, "outputs": {"Q": [5, 101, 1]}}


def builder():
    yield "place", {"action": "build", "text": GATE}
    yield "answer", {"answer": PINS}
    assert (yield "place", {"action": "try"})["verdict"] == "pass"
    yield "submit", {"answer": "done"}


@pytest.mark.slow
def test_a_model_builds_and_is_scored(tmp_path, monkeypatch):
    monkeypatch.setattr(test_inspect, "solution", builder)
    _, score = test_inspect.evaluate(tmp_path / "logs", task_args={"fixture": "build-xor"})
    assert score.value == {"passed": 1, "milestones": 1}, score.explanation
