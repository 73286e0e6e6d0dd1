"""Users' files in a lab: placed whole with their ticks, or refused with all that is in the way."""

import json

import pytest

from tests.support.command_line import result, tickproof
from tests.support.plot import SPOT, at
from tickproof import nbt
from tickproof.structures.placed import PlacedStructure
from tickproof.structures.reading import read_structure

CROWD = """{DataVersion: 3465, size: [3, 1, 1], data: [{pos: [0, 0, 0], state: "stone"}],
    entities: [{pos: [1.5, 0.0, 0.5], nbt: {id: "minecraft:cow"}},
        {pos: [2.5, 0.0, 0.5], nbt: {id: minecart, Passengers: [{id: cow}]}}]}"""
RUNNING = """{size: [9, 2, 1], data: [{pos: [0, 0, 0], state: "redstone_lamp{lit:true}"},
    {pos: [8, 1, 0], state: "water"}],
    block_ticks: [{i: "minecraft:redstone_lamp", x: 0, y: 0, z: 0, t: 3, p: 0}],
    fluid_ticks: [{i: "minecraft:water", x: 8, y: 1, z: 0, t: 2, p: 0}]}"""


def saved(folder, text):
    (folder / "in.snbt").write_text(text)
    return folder / "in.snbt"


def test_pending_ticks_run_when_they_are_due(plot, tmp_path):
    plot.call(
        "place", **PlacedStructure.of(read_structure(saved(tmp_path, RUNNING)), SPOT).place_args()
    )
    plot.call("step", ticks=2)
    assert "water" in plot.block(at(SPOT, dx=8))
    assert "lit=true" in plot.block(SPOT)
    plot.call("step", ticks=1)
    assert "lit=false" in plot.block(SPOT)


def test_packed_blocks_count_from_the_origin(plot):
    packed = [{"state": "stone", "positions": "0 0 0 2 0 1"}]
    assert plot.call("place", blocks=[], packed=packed, origin=SPOT)["placed"] == 2
    assert plot.block(at(SPOT, dx=2, dz=1)) == "minecraft:stone"


@pytest.mark.parametrize(
    "bad",
    [
        {"entities": ["{id: nothing}"]},
        {"packed": [{"state": "stone", "positions": "1 2"}]},
        {"ticks": [{"kind": "fluid", "pos": SPOT, "id": "milk", "delay": 1}]},
    ],
)
def test_a_refused_part_leaves_nothing_placed(plot, bad):
    plot.refusal("place", blocks=[{"pos": SPOT, "state": "stone"}], **bad)
    assert plot.call("blocks")["total"] == 0


def test_import_up_and_place_give_one_answer(own_home, tmp_path):
    file, line = saved(tmp_path, CROWD), "cow (2), first at 1 0 0"
    assert line in tickproof("fixture", "import", file, "--out", tmp_path / "out").out
    assert line in result("up", tmp_path / "out", code=1)["error"]["message"]
    result("up", "--lab", "empty")
    result("freeze", "--lab", "empty")
    refusal = result("place", file, 0, 0, 0, "--lab", "empty", code=1)["error"]
    assert (refusal["code"], line in refusal["message"]) == ("unsupported", True)

    placed = result("place", file, 500, 0, 0, "--without-mobs", "--lab", "empty")
    assert placed["left_out"] == [{"what": "minecraft:cow", "count": 2, "pos": [501, 0, 0]}]
    assert (placed["placed"], len(placed["uuids"]), placed["upgraded_from"]) == (1, 1, 3465)

    files = [tmp_path / "back.litematic", tmp_path / "back.schem"]
    box = ["--corner", 500, 0, 0, "--opposite", 502, 0, 0, "--lab", "empty"]
    for back in files:
        result("snapshot", "--out", back, *box)
        assert read_structure(back).blocks == (nbt.Block((0, 0, 0), "minecraft:stone"),)
        assert [it.nbt["id"] for it in read_structure(back).entities] == ["minecraft:minecart"]
    assert result("diff", *files)["same_state"]
    assert result("diff", file, files[0], code=1)["divergence"]["entity"] == 0


def test_a_structure_file_is_a_fixture_that_starts_running(own_home, tmp_path):
    result("up", saved(tmp_path, RUNNING))
    result("init")
    result("step", 2)
    assert "minecraft:redstone_lamp[lit=false]" in json.dumps(result("blocks"))


def test_what_the_game_lacks_is_listed_too(tmp_path):
    text = """{size: [3, 1, 1], data: [{pos: [0, 0, 0], state: "create:cog"},
        {pos: [1, 0, 0], state: "lever{face:side}"},
        {pos: [2, 0, 0], state: "chest", nbt: {Items: [{id: "create:zinc", count: 1}]}}]}"""
    args = saved(tmp_path, text), "--out", tmp_path / "out", "--dimension", "the_nether"
    assert result("fixture", "import", *args)["not_modelled"].keys() == {
        "dimension minecraft:the_nether",
        "block create:cog",
        "item create:zinc",
        "state minecraft:lever[face=side]",
    }


def test_signs_name_pins_and_rows_become_buses(tmp_path):
    def sign(x, y, z, words):
        data = f"""{{Text1: '{{"text": "{words}"}}'}}"""
        return f'{{pos: [{x}, {y}, {z}], state: "oak_wall_sign", nbt: {data}}}'

    blocks = [f'{{pos: [{x}, 0, 0], state: "lever"}}' for x in (0, 2, 9)]
    blocks += [sign(0, 1, 0, "A1"), sign(2, 1, 0, "A0"), sign(9, 1, 0, "carry in")]
    blocks += [f'{{pos: [0, {y}, 8], state: "redstone_lamp"}}' for y in (0, 2, 4)]
    blocks.append(sign(0, 5, 8, "sum"))
    file = saved(tmp_path, f"{{DataVersion: 2975, size: [1, 1, 1], data: [{','.join(blocks)}]}}")
    made = result("fixture", "import", file, "--out", tmp_path / "out")
    assert [it["name"] for it in made["inputs"]] == ["A1", "A0", "carry_in"]
    assert made["buses"] == [
        {"name": "A", "pins": ["A0", "A1"]},
        {"name": "sum", "pins": ["lamp-1", "lamp-2", "sum-2"]},
    ]
    assert '{"name": "A0", "pos": [2, 0, 0]}' in (tmp_path / "out/spec.json").read_text()
