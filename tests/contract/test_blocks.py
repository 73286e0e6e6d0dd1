"""Commands, and placing and reading blocks."""

import pytest

from tests.support.plot import CORNER, OPPOSITE, SPOT, at, words

PISTON = "minecraft:piston[extended=false,facing=up]"
FAR = (20_000, 1, 20_000)
CHEST = {"pos": SPOT, "state": "chest", "nbt": '{Items:[{Slot:3b,id:"minecraft:stone",count:5}]}'}


def test_state_names_the_engine_and_what_is_watched(plot):
    reply = plot.client.call("state")
    state = reply.value

    assert state["engine"] == reply.receipt.engine
    assert (state["minecraft"], state["audit"], state["run"]) == ("26.2", "on", None)
    assert (state["time"], state["revision"]) == (reply.receipt.time, reply.receipt.revision)
    assert [region["name"] for region in state["watch"]["regions"]] == ["plot"]


@pytest.mark.parametrize("slash", ["", "/"])
def test_a_command_gives_its_messages_success_and_result(either, slash):
    outcome = either.cmd(f"{slash}fill {words(SPOT)} {words(at(SPOT, dx=2))} stone")

    assert (outcome["success"], outcome["result"]) == (True, 3)
    assert outcome["messages"] == ["Successfully filled 3 block(s)"]


@pytest.mark.parametrize(
    "command",
    ["no-such-command", f"setblock {words(SPOT)} air", "setblock", "//say one slash too many"],
)
def test_a_failed_command_is_a_result_with_its_message(plot, command):
    outcome = plot.cmd(command)

    assert not outcome["success"]
    assert outcome["messages"]


def test_blocks_are_spelt_in_full_and_air_is_left_out(plot):
    assert plot.place({SPOT: "piston[facing=up]", at(SPOT, dx=1): "stone"})["placed"] == 2
    found = plot.call("blocks")

    assert (found["corner"], found["opposite"]) == (list(CORNER), list(OPPOSITE))
    assert {(x, y, z): found["palette"][index] for x, y, z, index in found["blocks"]} == {
        SPOT: PISTON,
        at(SPOT, dx=1): "minecraft:stone",
    }


def test_blocks_come_in_pages_and_corners_in_any_order(plot):
    plot.cmd(f"fill {words(SPOT)} {words(at(SPOT, dx=4))} stone")
    box = {"corner": OPPOSITE, "opposite": CORNER}
    first = plot.call("blocks", **box, limit=3)
    rest = plot.call("blocks", **box, offset=first["next_offset"])

    assert (first["total"], rest["next_offset"]) == (5, None)
    assert [block[0] for block in first["blocks"] + rest["blocks"]] == [100, 101, 102, 103, 104]


def test_place_adds_the_origin(plot):
    plot.call("place", blocks=[{"pos": (1, 2, 3), "state": "stone"}], origin=SPOT)

    assert plot.block(at(SPOT, 1, 2, 3)) == "minecraft:stone"


def test_a_container_is_placed_and_read_with_its_items(plot):
    plot.call("place", blocks=[CHEST])
    (container,) = plot.call("containers")["containers"]

    assert container["items"] == [{"slot": 3, "id": "minecraft:stone", "count": 5}]
    assert container["pos"] == list(SPOT)
    assert "minecraft:stone" in plot.call("blocks", nbt=True)["blocks"][0][4]
    assert len(plot.call("blocks")["blocks"][0]) == 4


@pytest.mark.parametrize(("mode", "extends"), [("silent", False), ("quiet", True)])
def test_only_a_silent_placement_sends_no_updates(plot, mode, extends):
    plot.place({SPOT: PISTON, at(SPOT, dx=1): "redstone_block"}, mode)
    plot.call("step", ticks=5)

    assert ("extended=true" in plot.block(SPOT)) == extends


@pytest.mark.parametrize(
    "wrong",
    [
        {"state": "no_such_block"},
        {"state": "piston[facing=in]"},
        {"state": "chest", "nbt": "{"},
        {"state": "stone", "pos": (100, 320, 100)},
        {"state": "stone", "pos": (100, -65, 100)},
    ],
)
def test_nothing_is_placed_if_one_block_is_wrong(plot, wrong):
    blocks = [{"pos": SPOT, "state": "stone"}, {"pos": at(SPOT, dx=1), **wrong}]

    assert plot.refusal("place", blocks=blocks).code in {"unsupported", "bad_argument"}
    assert plot.call("blocks")["total"] == 0


def test_an_unloaded_chunk_is_refused_until_it_is_loaded(plot):
    blocks = [{"pos": FAR, "state": "stone"}]
    assert plot.refusal("place", blocks=blocks).code == "not_loaded"

    try:
        assert plot.call("load", corner=FAR, opposite=at(FAR, dx=16))["chunks"] == 2
        plot.call("place", blocks=blocks)
        assert plot.block(FAR) == "minecraft:stone"
        assert plot.call("state")["frozen"]
    finally:
        plot.cmd(f"forceload remove {FAR[0]} {FAR[2]} {FAR[0] + 16} {FAR[2]}")
