"""Replaying: the real game's recordings pass, and a recording that differs does not."""

import json
import os
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from tests.support.command_line import result, tickproof
from tickproof.conformance.replay import load_cases, replay, temporary_world
from tickproof.errors import BadInput
from tickproof.formats.conformance import Recording, Tick

STRUCTURE = """{size: [3, 3, 1], entities: [
    {pos: [2.5d, 0d, 0.5d], nbt: {id: "minecraft:minecart"}}],
  data: [
    {pos: [0, 0, 0], state: "minecraft:note_block"},
    {pos: [1, 0, 0], state: "minecraft:hopper"},
    {pos: [1, 1, 0], state: "minecraft:barrel", nbt: {Items: [{Slot: 0b, id: "minecraft:dirt"}]}}]}
"""
NOTE = "minecraft:note_block[instrument=harp,note={},powered=false]"
DIRT = "1x minecraft:dirt"
CASE = {
    "name": "small",
    "structure": "small.snbt",
    "trace": "small.json",
    "placement": "in-world",
    "origin": [-3, 100, 7],
    "ticks": 1,
    "actions": [{"tick": 0, "use": [0, 0, 0]}],
    "entities": True,
    "tolerance": 1e-6,
}
# By the rules alone: a click raises the note, a hopper pulls at once, and a cart falls by 0.04.
EVENTS = [
    {"kind": "block_changed", "pos": [0, 0, 0], "from": NOTE.format(0), "to": NOTE.format(1)},
    {"kind": "inventory_changed", "pos": [1, 0, 0], "slot": 0, "from": "", "to": DIRT},
    {"kind": "inventory_changed", "pos": [1, 1, 0], "slot": 0, "from": DIRT, "to": ""},
    {
        "kind": "entity_moved",
        "id": 1,
        "entity_type": "minecraft:minecart",
        "pos": [2.5, -0.04, 0.5],
        "velocity": [0, -0.038, 0],
    },
]


def write_case(folder, events=EVENTS, structure=STRUCTURE, name="small", **changes):
    """Write a case's files, and return its entry for a manifest."""
    (folder / f"{name}.snbt").write_text(structure)
    trace = {"format_version": 1, "ticks": [{"tick": 0, "events": events}]}
    (folder / f"{name}.json").write_text(json.dumps(trace))
    return CASE | {"name": name, "structure": f"{name}.snbt", "trace": f"{name}.json"} | changes


def write_manifest(folder, *cases, **keys):
    path = folder / "manifest.json"
    path.write_text(json.dumps({"cases": cases, **keys}))
    return path


def load(folder, *args, **changes):
    return load_cases(write_manifest(folder, write_case(folder, *args, **changes)))[0]


@pytest.fixture(scope="module")
def world(session_home, lab_options):
    with temporary_world(replace(lab_options, audit=False)) as world:
        yield world


def test_the_real_games_recordings_replay(world):
    if not (corpus := os.environ.get("TICKPROOF_CORPUS")):
        pytest.skip("Set TICKPROOF_CORPUS to replay the real game's recordings")
    results = [
        replay(world, case) for case in load_cases(Path(corpus, "conformance/manifest.json"))
    ]

    allowed = {"passed"} if world.chooses_ids else {"passed", "unsupported"}
    assert [each for each in results if each.status not in allowed] == []
    assert len(results) >= 58


def test_a_true_trace_passes_however_often_the_world_is_reused(world, tmp_path):
    assert [replay(world, load(tmp_path)).status for _ in range(2)] == ["passed", "passed"]


@pytest.mark.parametrize(
    ("index", "change", "place"),
    [
        (0, {"to": NOTE.format(2)}, "block 0 0 0"),
        (0, {"from": NOTE.format(2)}, "block 0 0 0"),
        (0, {"pos": [0, 2, 0]}, "block 0 2 0"),
        (1, {"slot": 1}, "slot 1 of 1 0 0"),
        (2, {"from": "2x minecraft:dirt"}, "slot 0 of 1 1 0"),
        (3, {"id": 2}, "entity 2"),
        (3, {"entity_type": "minecraft:item"}, "entity 1"),
        (3, {"pos": [2.5, -0.040002, 0.5]}, "entity 1"),
        (3, {"velocity": [0, -0.038, 2e-6]}, "entity 1"),
        (3, {"kind": "entity_removed"}, "entity 1"),
    ],
)
def test_one_changed_value_fails_at_its_place(world, tmp_path, index, change, place):
    events = [event | change if i == index else event for i, event in enumerate(EVENTS)]
    failed = replay(world, load(tmp_path, events))

    assert (failed.status, failed.divergence.tick, failed.divergence.place) == ("failed", 0, place)


def test_a_tick_that_the_trace_leaves_out_must_be_uneventful(world, tmp_path):
    divergence = replay(world, load(tmp_path, ticks=5)).divergence

    assert (divergence.tick, divergence.place, divergence.expected) == (1, "entity 1", None)
    assert replay(world, load(tmp_path, ticks=5, entities=False)).status == "passed"


def test_an_event_in_another_tick_fails(world, tmp_path):
    loaded = load(tmp_path)
    late = Recording(format_version=1, ticks=[Tick(1, loaded.recording.ticks[0].events)])

    assert replay(world, replace(loaded, recording=late)).status == "failed"


def test_items_are_unsupported_where_ids_cannot_be_chosen(world, tmp_path, monkeypatch):
    monkeypatch.setattr(world, "chooses_ids", False)
    with_item = STRUCTURE.replace('"minecraft:minecart"', '"minecraft:item", Item: {id: "stone"}')

    assert replay(world, load(tmp_path)).status == "passed"
    assert replay(world, load(tmp_path, structure=with_item)).status == "unsupported"


def test_the_command_reports_every_case(tmp_path, own_home):
    lacking = STRUCTURE.replace("minecraft:minecart", "minecraft:tnt")
    manifest = write_manifest(
        tmp_path,
        write_case(tmp_path),
        write_case(tmp_path, EVENTS[1:], name="wrong"),
        write_case(tmp_path, structure=lacking, name="lacking"),
    )

    report = result("conform", manifest, code=1)
    assert (report["passed"], report["failed"], report["unsupported"]) == (1, 1, 1)
    assert report["engine"] == "sim"
    divergence = {"tick": 0, "place": "block 0 0 0", "expected": None, "actual": EVENTS[0]}
    assert report["cases"][1]["divergence"] == divergence

    chosen = tickproof("conform", manifest, "--case", "s*", "--case", "lacking")
    assert chosen.code == 3
    assert "minecraft:tnt" in chosen.out
    assert not list(own_home.glob("labs/conform-*"))


@pytest.mark.parametrize(
    ("changes", "keys", "message"),
    [
        ({}, {"version": 2}, "version 2 is unknown"),
        ({"trace": "absent.json"}, {}, "absent.json"),
        ({"placement": "loud"}, {}, "placement"),
        ({"actions": [{"tick": 1, "use": [0, 0, 0]}]}, {}, "never run"),
        ({"actions": [{"tick": 0, "set": [0, 0, 0]}]}, {}, "not an action"),
    ],
)
def test_a_bad_manifest_is_refused(tmp_path, changes, keys, message):
    with pytest.raises(BadInput, match=message):
        load_cases(write_manifest(tmp_path, write_case(tmp_path, **changes), **keys))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (msgspec.json.encode({"format_version": 2, "ticks": []}), "version 2 is unknown"),
        (Recording(format_version=1, ticks=[]).encode()[:-9], "damaged"),
        (b"\xff", "UTF-8"),
    ],
)
def test_a_bad_trace_is_refused(tmp_path, data, message):
    manifest = write_manifest(tmp_path, write_case(tmp_path))
    (tmp_path / "small.json").write_bytes(data)

    with pytest.raises(BadInput, match=message):
        load_cases(manifest)


def test_choosing_no_case_is_an_error_and_not_a_pass(tmp_path):
    with pytest.raises(BadInput, match="Did you mean small"):
        load_cases(write_manifest(tmp_path, write_case(tmp_path)), ["smal"])
    with pytest.raises(BadInput, match="no cases"):
        load_cases(write_manifest(tmp_path))
