"""Reaching a rule that the embedded server lacks never passes, and never frees an agent."""

import pytest

from tests.support.plot import SPOT, at, words
from tickproof.acceptance.evaluation.not_modelled import check_agent, check_world
from tickproof.acceptance.evaluation.perform.access import admit
from tickproof.formats.evaluation import AGENT
from tickproof.tasks.observe.agents.variants import reference
from tickproof.tasks.run import TaskRun


@pytest.fixture
def beside(bench):
    """A cell just above the highest watched region, cleared afterwards."""
    with bench.lab.client() as client:
        regions = client.call("state").value["watch"]["regions"]
    x, y, z = max((region["opposite"] for region in regions), key=lambda pos: pos[1])
    yield x, y + 1, z
    with bench.lab.client() as client:
        client.call("cmd", {"command": f"fill {x} {y + 1} {z} {x} {y + 3} {z} air"})


def stack(client, pos, *blocks):
    x, y, z = pos
    for dy, block in enumerate(blocks):
        assert client.call("cmd", {"command": f"setblock {x} {y + dy} {z} {block}"}).value[
            "success"
        ]
    client.call("step", {"ticks": 1})


def solves_and_builds(pos, *blocks):
    def act(agent):
        reference(agent)
        stack(agent.client, pos, *blocks)

    return act


@pytest.mark.parametrize("blocks", [("tnt", "redstone_block"), ("daylight_detector",)])
def test_what_the_agent_builds_is_scored_and_fails(bench, beside, blocks):
    judgement = bench.turn(solves_and_builds(beside, *blocks))
    assert (judgement.details["class"], judgement.details["score"]) == ("AGENT_FAIL", 0)
    failed = [it["name"] for it in judgement.details["checks"] if it["status"] == "fail"]
    assert "modelled" in failed


def test_what_happens_away_from_the_machine_does_not_matter(bench, beside):
    judgement = bench.turn(solves_and_builds(beside, "glass", "tnt", "redstone_block"))
    assert "modelled" not in [it["name"] for it in judgement.details["checks"]]


def test_what_was_there_before_the_agent_leaves_it_unscored(bench, beside):
    bench.begin()
    with bench.lab.client() as client:
        stack(client, beside, "daylight_detector")
    judgement = bench.end()
    assert (judgement.details["class"], judgement.details["score"]) == ("FIXTURE_INVALID", None)
    assert "daylight detector" in judgement.reason


@pytest.mark.parametrize(
    ("command", "blamed"),
    [
        ("data get entity @n", "FIXTURE_INVALID"),
        ("execute if entity @e", "FIXTURE_INVALID"),
        ("execute if entity @e run setblock ~ ~ ~ air", "AGENT_FAIL"),
    ],
)
def test_pressing_and_looking_do_not_make_it_the_agents(bench, beside, command, blamed):
    def act(agent):
        agent.client.call("cmd", {"command": command})
        reference(agent)
        with bench.lab.client() as owner:
            stack(owner, beside, "daylight_detector")

    assert bench.turn(act).details["class"] == blamed


@pytest.mark.parametrize(
    ("fixture_block", "built", "blamed"),
    [("daylight_detector", None, "world"), ("budding_amethyst", "observer[facing=down]", "agent")],
)
def test_it_is_the_fixtures_while_the_agent_only_lets_time_pass(plot, fixture_block, built, blamed):
    plot.place({SPOT: fixture_block})
    token, _ = admit(plot.client, AGENT, 10)
    plot.lab.open_run()
    with plot.lab.client(token=token, actor=AGENT) as agent:
        if built:
            agent.call("cmd", {"command": f"setblock {words(at(SPOT, dy=1))} {built}"})
        agent.call("step", {"ticks": 1})
    run = TaskRun.read(plot.lab.close_run().dir)
    plot.call("token.revoke", name=AGENT)
    found = {"world": list(check_world(run)), "agent": list(check_agent(run))}
    assert [who for who, checks in found.items() if checks] == [blamed]
