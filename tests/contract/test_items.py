"""Clicks with an item in the hand, and the water that a bucket leaves."""

import pytest

from tests.support.plot import SPOT, at, words

ABOVE = at(SPOT, dy=1)
TROUGH = at(SPOT, dz=-1)


@pytest.fixture
def trough(plot):
    """Two empty cells that are closed in by stone: SPOT, and TROUGH to the north of it."""
    plot.cmd(f"fill {words(at(SPOT, -1, -1, -2))} {words(at(SPOT, 1, 0, 1))} stone")
    plot.cmd(f"fill {words(TROUGH)} {words(SPOT)} air")
    return plot


def test_a_held_block_is_placed_and_the_click_names_it(plot):
    plot.place({SPOT: "stone"})
    start = plot.cursor()

    used = plot.call("use", pos=SPOT, face="up", item="oak_log")

    assert (used["reacted"], used["held"]) == (True, None)
    assert plot.block(ABOVE) == "minecraft:oak_log[axis=y]"
    click, change = plot.events(start, "block_use", "block_change")
    assert (click["data"]["item"], click["data"]["face"]) == ("oak_log", "up")
    assert change["cause"] == click["seq"]


def test_what_is_not_used_stays_in_the_hand(plot):
    plot.place({SPOT: "stone"})

    refused = plot.call("use", pos=SPOT, face="down", item="{id:rail,count:3}")
    placed = plot.call("use", pos=SPOT, face="up", item="{id:rail,count:3}")

    assert (refused["reacted"], refused["held"]["count"]) == (False, 3)
    assert (placed["held"]["id"], placed["held"]["count"]) == ("minecraft:rail", 2)


@pytest.mark.parametrize("item", ["stonee", "{id:stonee}", "{id:stone", "two words", "{}"])
def test_an_item_that_cannot_be_read_is_refused(plot, item):
    plot.place({SPOT: "stone"})

    assert plot.refusal("use", pos=SPOT, face="up", item=item).code in {
        "bad_argument",
        "unsupported",
    }
    assert plot.block(ABOVE) == "minecraft:air"


def test_poured_water_is_pending_and_its_flow_leads_back_to_the_click(trough):
    poured = trough.client.call(
        "use", {"pos": at(SPOT, dy=-1), "face": "up", "item": "water_bucket"}
    )
    assert poured.value["held"]["id"] == "minecraft:bucket"
    assert trough.call("step", ticks=4, until="rest")["stopped"] == "ticks"

    trough.call("step", ticks=1)

    (flow,) = trough.events(poured.receipt.last_seq, "block_change")
    assert (flow["data"]["pos"], flow["data"]["to"]) == (list(TROUGH), "minecraft:water[level=1]")
    answer = trough.call("why", seq=flow["seq"])
    assert (answer["call"], answer["chain"][1]["type"]) == (poured.receipt.call, "fluid_tick")


def test_a_bucket_takes_a_source_back(trough):
    trough.place({SPOT: "water"})

    assert trough.call("use", pos=SPOT, item="bucket")["held"]["id"] == "minecraft:water_bucket"
    assert trough.block(SPOT) == "minecraft:air"
