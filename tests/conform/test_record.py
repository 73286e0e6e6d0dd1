"""Recording: a case captured from a lab replays on another."""

import pytest

from tests.support.command_line import result, tickproof
from tests.support.plot import SPOT, at, words
from tickproof.formats.conformance import read_recording

PISTON, POWER, NOTE = SPOT, at(SPOT, dx=-1), at(SPOT, dz=1)
BOX = f"--corner {words(at(SPOT, 3, 2, 1))} --opposite {words(at(SPOT, -1, -1))}".split()
ACTIONS = ["--action", f"1 set {words(POWER)} redstone_block", "--action", f"4 use {words(NOTE)}"]


@pytest.fixture
def record(plot, tmp_path):
    def record(name, *arguments, code=0):
        out = ["--out", tmp_path / "cases" / "manifest.json", "--lab", plot.lab.name]
        return result("conform", "record", name, *BOX, "--ticks", 30, *out, *arguments, code=code)

    return record


def test_a_recorded_case_replays(plot, record, tmp_path):
    plot.place(
        {
            PISTON: "piston[facing=east]",
            at(PISTON, dx=1): "slime_block",
            NOTE: "note_block",
            at(NOTE, dx=-1): "hopper",
            at(SPOT, dy=5): "stone",
        }
    )
    plot.cmd(f"setblock {words(at(NOTE, -1, 1))} barrel{{Items:[{{Slot:3b,id:dirt,count:2}}]}}")
    plot.cart(at(PISTON, dx=2))

    assert record("shove", *ACTIONS)["blocks_left_out"] == 1
    record("afterwards", "--ignore-entities")

    recording = read_recording(tmp_path / "cases/traces/shove.json.gz")
    kinds = {type(event).__name__ for tick in recording.ticks for event in tick.events}
    assert kinds == {"BlockChanged", "InventoryChanged", "EntityMoved", "EntityRemoved"}
    assert recording.engine == plot.lab.engine
    replayed = tickproof("conform", tmp_path / "cases/manifest.json")
    assert (replayed.code, replayed.out) == (0, "2 passed, 0 failed, 0 unsupported on sim\n")


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("first", [], "already has"),
        ("../up", [], "cannot name"),
        ("other", ["--action", f"0 set {words(NOTE)}"], "not an action"),
        ("other", ["--action", f"30 use {words(NOTE)}"], "never run"),
        ("other", ["--action", "0 use 0 0 0"], "outside the box"),
        ("other", ["--corner", "0", "200", "0"], "cells"),
    ],
)
def test_a_bad_request_changes_nothing(plot, record, tmp_path, name, arguments, message):
    record("first")
    manifest, time = (tmp_path / "cases/manifest.json").read_bytes(), plot.call("state")["time"]

    assert message in record(name, *arguments, code=2)["error"]["message"]
    assert (tmp_path / "cases/manifest.json").read_bytes() == manifest
    assert plot.call("state")["time"] == time


@pytest.mark.parametrize("watched", [True, False])
def test_a_machine_with_booked_updates_is_refused(plot, record, watched):
    if not watched:
        plot.call("watch", regions=[])
    watch = plot.call("state")["watch"]
    plot.place({PISTON: "piston[facing=east]", POWER: "redstone_block"}, mode="quiet")

    assert record("busy", code=2)["error"]["code"] == "wrong_state"
    assert plot.call("state")["watch"] == watch
