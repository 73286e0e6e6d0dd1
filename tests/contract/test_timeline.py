"""A timed script as one call."""

import pytest

from tests.support.plot import SPOT, at, words
from tickproof.client import Refused
from tickproof.formats.canonical import hash_bytes, new_token

LEVER, REPEATER, LAMP = SPOT, at(SPOT, 1), at(SPOT, 2)
CLICK = {"op": "use", "args": {"pos": LEVER}}
LIT = [{"pos": LAMP, "is": ["redstone_lamp[lit=true]"]}]
DARK = [{**LIT[0], "not": True}]
CELLS = [{"name": "lamp", "pos": LAMP}]


@pytest.fixture
def wired(plot):
    """The lamp lights 4 ticks after the lever goes on, and goes dark 8 after it goes off."""
    plot.place(
        {
            at(LEVER, dy=-1): "stone",
            at(REPEATER, dy=-1): "stone",
            LEVER: "lever[face=floor]",
            REPEATER: "repeater[facing=west,delay=2]",
            LAMP: "redstone_lamp",
        }
    )
    return plot


def test_actions_run_at_their_ticks_and_cells_are_recorded(wired):
    before = wired.call("state")["time"]
    steps = [{"at": 3, **CLICK}, {"after": 10, **CLICK}]
    done = wired.call("timeline", steps=steps, cells=CELLS, ticks=30)
    assert (done["ticks"], done["stopped"]) == (30, "end")
    assert [step["tick"] for step in done["results"]] == [3, 13]
    lit = [(it["tick"], "lit=true" in it["state"]) for it in done["history"]]
    assert lit == [(0, False), (7, True), (21, False)]
    state = wired.call("state")
    assert (state["time"], state["frozen"]) == (before + 30, True)


def test_each_action_is_the_cause_of_its_own_effects(wired):
    done = wired.call("timeline", steps=[CLICK, {"at": 10, **CLICK}], cells=CELLS, ticks=30)
    for index, change in enumerate(done["history"][1:]):
        *_, action, call = wired.call("why", seq=change["seq"])["chain"]
        assert (action["data"]["index"], call["data"]["op"]) == (index, "timeline")
    assert index == 1


def test_a_wait_ends_after_its_hold_and_the_next_step_follows_at_once(wired):
    steps = [CLICK, {"until": LIT, "within": 4, "hold": 5}, CLICK, {"until": DARK, "within": 50}]
    done = wired.call("timeline", steps=steps)
    ends = [(step["tick"], step.get("reached")) for step in done["results"]]
    assert ends == [(0, None), (8, 4), (8, None), (16, 8)]
    assert (done["ticks"], done["stopped"]) == (16, "end")


@pytest.mark.parametrize(
    ("wait", "ticks", "lit"),
    [
        ({"until": LIT, "within": 3}, 3, "false"),
        ({"until": LIT}, 0, "false"),
        ({"until": DARK, "within": 1, "hold": 10}, 4, "true"),
    ],
)
def test_an_unmet_wait_stops_the_timeline_with_what_it_found(wired, wait, ticks, lit):
    done = wired.call("timeline", steps=[CLICK, wait, CLICK])
    assert (done["stopped"], done["ticks"], len(done["results"])) == ("unmet", ticks, 1)
    assert done["found"] == [{"pos": list(LAMP), "state": f"minecraft:redstone_lamp[lit={lit}]"}]


def test_it_stops_on_a_condition_or_at_its_last_tick(wired):
    done = wired.call("timeline", steps=[CLICK], stop=LIT, ticks=100)
    assert (done["stopped"], done["ticks"]) == ("condition", 4)
    done = wired.call("timeline", steps=[{"until": DARK, "within": 50}], ticks=6)
    assert (done["stopped"], done["ticks"]) == ("ticks", 6)


def test_an_action_is_skipped_unless_its_conditions_hold(wired):
    switch_on = {**CLICK, "when": [{"pos": LEVER, "is": ["stone", "lever[powered=false]"]}]}
    done = wired.call("timeline", steps=[switch_on, switch_on])
    assert ["op" in step for step in done["results"]] == [True, False]


def test_blocks_are_set_by_place_and_by_command(plot):
    steps = [
        {"at": 1, "op": "place", "args": {"blocks": [{"pos": LAMP, "state": "stone"}]}},
        {"at": 2, "op": "cmd", "args": {"command": f"setblock {words(LAMP)} dirt"}},
    ]
    history = plot.call("timeline", steps=steps, cells=CELLS)["history"]
    assert [(it["tick"], it["state"].removeprefix("minecraft:")) for it in history] == [
        (0, "air"),
        (1, "stone"),
        (2, "dirt"),
    ]


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ({"at": 1}, "step before it ends at tick 2"),
        ({"at": 50}, "after the timeline's end"),
        ({"op": "step", "args": {"ticks": 1}}, "cannot be part"),
        ({"op": "unfreeze"}, "runs the clock itself"),
        ({"hold": 3}, "without until"),
        ({"until": []}, "until is empty"),
        ({**CLICK, "until": LIT}, "both op and until"),
        ({"until": [{"pos": LAMP, "is": ["redstone_lamp[lid=true]"]}]}, "lid"),
    ],
)
def test_a_mistake_is_refused_before_anything_runs(wired, step, reason):
    refusal = wired.refusal("timeline", steps=[{"at": 2, **CLICK}, step], ticks=20)
    assert reason in refusal.message
    assert "powered=false" in wired.block(LEVER)


@pytest.mark.parametrize("lacking", ["step", "use", "blocks"])
def test_it_gives_a_token_nothing_beyond_its_scope(wired, lacking):
    token = new_token()
    operations = sorted({"timeline", "step", "use", "blocks"} - {lacking})
    wired.call("token.grant", name="few", sha256=hash_bytes(token.encode()), operations=operations)
    with wired.lab.client(token=token) as few, pytest.raises(Refused, match=f"not use {lacking}"):
        few.call("timeline", {"steps": [CLICK], "cells": CELLS})
