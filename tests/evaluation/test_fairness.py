"""Challenges on small machines: unfair ones, those that rest on chance, and their UUIDs."""

import json

from tests.evaluation.conftest import Bench, failures
from tests.support.preflight import shorten_preflight
from tickproof.acceptance.evaluation.perform import Request, running
from tickproof.files import sha256_file
from tickproof.fixtures.challenge import make_challenge
from tickproof.fixtures.fixture import load_fixture
from tickproof.fixtures.initialise import init
from tickproof.formats.evaluation import Agent, Ending, Evaluation

# A lever on a dropper that faces a barrel, and beside it a door that a program may leave open.
STRUCTURE = """{size: [4, 2, 1], palette: [
  {Name: "dropper", Properties: {facing: "east"}}, {Name: "barrel"},
  {Name: "lever", Properties: {face: "floor"}}, {Name: "iron_trapdoor"}],
blocks: [{pos: [1, 0, 0], state: 0}, {pos: [2, 0, 0], state: 1}, {pos: [1, 1, 0], state: 2},
  {pos: [0, 1, 0], state: 3}]}"""
BOX = {"corner": [0, 0, 0], "opposite": [4, 2, 1]}
LEVER, DOOR = [1, 1, 0], [0, 1, 0]
ITEMS = ["coal", "egg", "stone", "dirt", "bone", "brick", "paper", "flint", "glass"]


def toy(folder, **spec):
    (folder / "machine.snbt").write_text(STRUCTURE)
    sha256 = sha256_file(folder / "machine.snbt")
    structure = {"file": "machine.snbt", "origin": [0, 0, 0], "sha256": sha256}
    common = {
        "version": 1,
        "name": "toy",
        "description": "A lever.",
        "world": {"load": BOX, "structure": structure},
        "operator": {"name": "Keeper", "pos": [1.5, 0, 2.5]},
        "regions": [{"name": "all", **BOX}],
        "inputs": [{"name": "lever", "pos": LEVER}],
    }
    (folder / "spec.json").write_text(json.dumps(common | spec))
    return load_fixture(folder)


def toy_lock(folder, states, **more):
    opens = {"event": "block_change", "pos": DOOR, "to": "iron_trapdoor[open=true]"}
    return toy(
        folder,
        load=[{"kind": "block", "name": "door", "pos": DOOR, "states": states}],
        challenge=[{"kind": "blocks", "names": ["door"]}],
        outputs=[{"kind": "block", "name": "door", **opens}],
        oracle={"kind": "combination", "output": "door", "hold": 4},
        solution=[{"kind": "press", "input": "lever", "ticks": 5}],
        **more,
    )


def attempt(fixture, seed, out):
    """Evaluate an agent that does nothing."""
    attempt = running.Attempt(Request(fixture.reference, Agent(), seed=seed), out)
    attempt.open()
    return attempt.close(Ending("exited", 0)).to_json()


def test_a_challenge_that_starts_solved_is_drawn_again(tmp_path, monkeypatch):
    shorten_preflight(monkeypatch)
    fixture = toy_lock(tmp_path, ["iron_trapdoor[open=true]", "iron_trapdoor[open=false]"])

    def starts_open(seed):
        return "open=true" in make_challenge(fixture, seed).blocks["door"]

    unfair = next(filter(starts_open, range(20)))
    result = attempt(fixture, unfair, tmp_path / "run")

    assert result["class"] == "AGENT_FAIL"
    assert not starts_open(Evaluation.read(tmp_path / "run").seed)


def test_a_fixture_whose_solution_fails_is_invalid_and_unscored(tmp_path, monkeypatch):
    shorten_preflight(monkeypatch)
    monkeypatch.setattr("tickproof.formats.evaluation.MOST_DRAWS", 1)

    result = attempt(toy_lock(tmp_path, ["stone"]), 1, tmp_path / "run")

    assert (result["class"], result["score"]) == ("FIXTURE_INVALID", None)
    assert "solution does not solve it. `door` never stood" in result["reason"]


def test_outputs_that_rest_on_chance_are_not_held_against_the_agent(
    tmp_path, lab_options, tmp_path_factory
):
    contents = {"items": ITEMS, "stacks": [9, 9], "largest": 4}
    fixture = toy(
        tmp_path,
        load=[{"kind": "container", "name": "dropper", "pos": [1, 0, 0], "slots": 9}],
        challenge=[{"kind": "containers", "names": ["dropper"], "contents": contents}],
        outputs=[{"kind": "block", "name": "got", "event": "inventory_change", "pos": [2, 0, 0]}],
        oracle={"kind": "containers", "outputs": ["got"], "sources": ["dropper"]},
    )
    steps = [{"after": 5, "op": "use", "args": {"pos": LEVER}}] * 80
    bench = Bench(fixture.reference, lab_options, tmp_path_factory)
    try:
        judgement = bench.turn(lambda agent: agent.client.call("timeline", {"steps": steps}))
    finally:
        bench.lab.down(remove=True)

    checks = {check["name"]: check["status"] for check in judgement.details["checks"]}
    assert (checks["control"], checks["no_interference"]) == ("not_applicable", "pass")


def test_a_press_that_places_its_held_item_is_interference(tmp_path, lab_options, tmp_path_factory):
    fixture = toy_lock(tmp_path, ["iron_trapdoor"], inputs=[{"name": "lever", "pos": DOOR}])
    building = {"pos": DOOR, "face": "up", "item": "redstone_block"}
    bench = Bench(fixture.reference, lab_options, tmp_path_factory)
    try:
        judgement = bench.turn(lambda agent: agent.client.call("use", building))
    finally:
        bench.lab.down(remove=True)

    assert "a held item made air to redstone_block" in failures(judgement)["no_interference"]


def test_uuids_follow_the_secret_seed_and_do_not_give_it_away(bench):
    program, seeds = make_challenge(bench.fixture, 1), (123_456_789, 987_654_321)

    def uuids_on_a_fresh_lab(seed):
        bench.renew()
        with bench.lab.client() as client:
            ready = init(bench.lab, client, bench.fixture, program, seed).ready
            assert str(seed) not in str(client.call("cmd", {"command": "seed"}).value)
        return {entity["uuid"] for entity in ready["entities"]}

    once, other, again = map(uuids_on_a_fresh_lab, (*seeds, seeds[0]))

    assert once == again
    assert not once & other
