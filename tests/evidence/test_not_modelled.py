"""What the embedded server lacks is reported by a step, logged once, and blocks a verdict."""

import pytest

from tests.support.plot import CORNER, SPOT, Plot, at, words
from tickproof.operations.views import VIEWS
from tickproof.tasks.verification import verify

BESIDE, APART = at(CORNER, -1, 1, -1), at(CORNER, -2, 1)
PRIMED = "TNT would be primed"


@pytest.fixture
def plot(plot):
    yield plot
    plot.cmd(f"fill {words(at(APART, dz=-1))} {words(at(APART, 1, 1))} air")
    plot.cmd(f"setblock {words(SPOT)} air")


def prime(plot, pos):
    plot.cmd(f"setblock {words(pos)} tnt")
    plot.cmd(f"setblock {words(at(pos, dy=1))} redstone_block")


def test_the_next_step_reports_it_with_no_watched_region(fresh_lab):
    with fresh_lab.client() as client:
        plot = Plot(None, client)
        plot.call("load", corner=CORNER, opposite=CORNER)
        prime(plot, SPOT)
        first, second = plot.call("step", ticks=1), plot.call("step", ticks=1)
    tnt = {"pos": list(SPOT), "block": "minecraft:tnt[unstable=false]", "what": PRIMED}
    assert first["not_modelled"] == [tnt]
    assert any(f"{PRIMED} at {words(SPOT)}" in line for line in VIEWS["step"](first))
    assert "not_modelled" not in second


def test_what_goes_on_is_reported_by_each_step_and_logged_once_a_phase(plot):
    cursor = plot.cursor()
    plot.cmd(f"setblock {words(SPOT)} daylight_detector")
    assert len(plot.call("step", ticks=50)["not_modelled"]) == 1
    assert len(plot.call("timeline", steps=[], ticks=5)["not_modelled"]) == 1
    assert len(plot.events(cursor, "not_modelled")) == 1
    plot.call("run.open", run="again")
    plot.call("step", ticks=1)
    assert len(plot.events(cursor, "not_modelled")) == 2


def test_a_furnace_that_would_light_has_the_cause_that_filled_it(plot):
    plot.cmd(f"setblock {words(SPOT)} furnace{{Items:[{{Slot:1b,id:coal}}]}}")
    cursor = plot.cursor()
    plot.cmd(f"setblock {words(at(SPOT, dy=1))} hopper{{Items:[{{Slot:0b,id:cod}}]}}")
    plot.call("step", ticks=3)
    events = {event["seq"]: event for event in plot.events(cursor)}
    (event,) = plot.events(cursor, "not_modelled")
    assert events[event["cause"]]["type"] == "item_transfer"


@pytest.mark.parametrize(
    ("pos", "verdict"), [(SPOT, "blocked"), (BESIDE, "blocked"), (APART, "pass")]
)
def test_it_blocks_a_verdict_only_in_or_beside_a_watched_region(plot, pos, verdict):
    plot.lab.open_run()
    with plot.lab.client() as client:
        prime(Plot(plot.lab, client), pos)
    verified = verify(plot.lab.close_run().dir)
    assert verified.verdict == verdict
    assert (PRIMED in verified.reason) == (verdict == "blocked")


def test_many_places_flood_neither_the_reply_nor_the_log(plot):
    plot.call("run.open", run="many")
    cursor = plot.cursor()
    layer = f"fill {words(CORNER)} {words(at(CORNER, 15, 0, 15))}"
    plot.cmd(f"{layer} daylight_detector")
    reported = plot.call("step", ticks=20)["not_modelled"]
    plot.cmd(f"{layer} air")
    assert (len(reported), len(plot.events(cursor, "not_modelled"))) == (20, 100)
