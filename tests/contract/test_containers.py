"""Blocks that a click opens, and test blocks."""

from tests.support.plot import SPOT, at, words

ACCEPT = at(SPOT, 1)


def test_a_click_opens_a_barrel_for_five_ticks(plot):
    plot.place({SPOT: "barrel"})
    assert "open=true" in plot.call("use", pos=SPOT)["after"]
    plot.call("step", ticks=4)
    assert "open=true" in plot.block(SPOT)
    plot.call("step", ticks=1)
    assert "open=false" in plot.block(SPOT)


def test_a_click_makes_a_trapped_chest_give_power_for_five_ticks(plot):
    plot.place({SPOT: "trapped_chest", at(SPOT, 1): "iron_trapdoor"})
    plot.call("use", pos=SPOT)
    plot.call("step", ticks=4)
    assert "powered=true" in plot.block(at(SPOT, 1))
    plot.call("step", ticks=1)
    assert "powered=false" in plot.block(at(SPOT, 1))


def test_a_test_block_is_triggered_by_a_pulse_within_one_tick(plot):
    plot.place({SPOT: "test_block[mode=start]", ACCEPT: "test_block[mode=accept]"})
    start = f'setblock {words(SPOT)} test_block[mode=start]{{mode:"start",powered:%db}}'
    steps = [{"at": 3, "op": "cmd", "args": {"command": start % on}} for on in (1, 0)]
    stop = [{"pos": ACCEPT, "is": ["test_block"], "triggered": True}]
    done = plot.call("timeline", steps=steps, stop=stop, ticks=10)
    assert (done["stopped"], done["ticks"]) == ("condition", 3)
