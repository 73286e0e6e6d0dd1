"""Causes travel through a real machine: the corpus's 6x6 piston doors."""

import os
from pathlib import Path

import pytest

from tickproof.conformance.playing import action_calls
from tickproof.conformance.replay import load_cases, temporary_world
from tickproof.testing.clearing import box_args


@pytest.fixture(scope="module")
def manifest():
    if not (corpus := os.environ.get("TICKPROOF_CORPUS")):
        pytest.skip("Set TICKPROOF_CORPUS to follow causes through the recorded doors")
    return Path(corpus, "conformance/manifest.json")


@pytest.fixture(scope="module")
def world(manifest, session_home, lab_options):
    with temporary_world(lab_options) as world:
        yield world


@pytest.mark.parametrize("name", ["door_6x6_cycle", "door_6x6_inworld"])
def test_the_last_block_of_each_stroke_leads_to_its_lever(world, manifest, name):
    (door,) = load_cases(manifest, [name])
    client, case = world.client, door.case
    box = world.set_up(case, door.structure).box
    client.call("watch", {"regions": [{"name": "door", **box_args(box)}]})
    client.call("step", {"ticks": 200, "until": "rest"})

    for action in case.actions:
        pull = client.batch(action_calls(action, case.origin)).receipt
        client.call("step", {"ticks": 200, "until": "rest"})
        asked = {"after": pull.last_seq, "types": ["block_change"], "limit": 10_000}
        changes = client.call("events", asked).value["events"]
        landings = [it for it in changes if "moving_piston" in it["data"]["from"]]
        why = client.call("why", {"seq": landings[-1]["seq"]}).value
        (click,) = (link for link in why["chain"] if link["type"] == "block_use")

        assert len(landings) > 36
        assert why["call"] == pull.call
        assert click["data"]["block"].startswith("minecraft:lever")
        assert all(change["cause"] for change in changes)
