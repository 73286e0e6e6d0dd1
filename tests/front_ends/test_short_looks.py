"""The ways to see a machine in fewer tokens."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.support.command_line import result, tickproof
from tickproof.operations.block_lists import merged
from tickproof.operations.picture.facing import facing
from tickproof.operations.picture.sheet import save_picture


@pytest.fixture
def lab(plot):
    """The option that names a lab with a floor, two hoppers and a lamp."""
    for command in (
        "fill 100 0 100 103 0 102 stone",
        "setblock 100 1 100 hopper[facing=west]",
        'setblock 102 1 100 hopper[facing=east]{Items:[{Slot:0b,id:"stone",count:1}]}',
        "setblock 100 1 102 redstone_lamp",
    ):
        assert plot.call("cmd", command=command)["success"]
    return "--lab", plot.lab.name


def test_blocks_are_merged_in_the_text_and_on_request_in_the_json(lab):
    assert "100..103 0 100..102  stone" in tickproof("blocks", *lab).out
    assert len(result("blocks", *lab)["blocks"]) == 15
    boxes = result("blocks", "--merge", *lab)
    assert (boxes["total"], "blocks" in boxes) == (4, False)
    assert [100, 0, 100, 103, 0, 102, boxes["palette"].index("minecraft:stone")] in boxes["boxes"]


@pytest.mark.parametrize(
    ("options", "total"),
    [
        (["--without", "stone"], 3),
        (["--only", "minecraft:hopper"], 2),
        (["--only", "hopper[facing=west]", "--only", "*lamp"], 2),
        (["--only", "hopper", "--without", "[facing=west]"], 1),
    ],
)
def test_a_filter_chooses_blocks_by_name_and_properties(lab, options, total):
    found = result("blocks", *options, *lab)
    assert found["total"] == len(found["blocks"]) == len(found["palette"]) == total
    assert "note" not in found


def test_a_filtered_list_has_pages_and_names_a_pattern_that_matches_nothing(lab):
    first = result("blocks", "--only", "hopper", "--limit", 1, *lab)
    assert "Go on with --offset 1" in first["note"]
    last = result("blocks", "--only", "hopper", "--offset", 1, *lab)
    assert (last["blocks"][0][:3], last["next_offset"]) == ([102, 1, 100], None)
    note = result("blocks", "--only", "hoper", *lab)["note"]
    assert note == "No block matches hoper. The box holds hopper, redstone_lamp, stone."


def test_empty_containers_can_be_left_out(lab):
    assert result("containers", *lab)["total"] == 2
    [full] = result("containers", "--skip-empty", *lab)["containers"]
    assert full["pos"] == [102, 1, 100]


def test_step_names_the_blocks_that_changed(lab, plot):
    for block in ("redstone_block", "air"):
        plot.call("cmd", command=f"setblock 100 2 102 {block}")
    assert "100 1 102  redstone_lamp now has lit=false" in tickproof("step", 6, *lab).out
    assert result("step", 6, *lab)["changed"] == []


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.tuples(*[st.integers(-1, 1)] * 3), st.integers(0, 1)))
def test_boxes_hold_each_block_exactly_once(cells):
    rows = [[*cell, index] for cell, index in sorted(cells.items())]
    unpacked = [
        [*cell, box[6]]
        for box in merged(rows)
        for cell in product(*(range(box[axis], box[axis + 3] + 1) for axis in range(3)))
    ]
    assert sorted(unpacked) == rows


def test_the_picture_differs_for_each_way_that_a_block_faces(tmp_path):
    def isometric_view(side):
        listed = {"blocks": [[0, 0, 0, 0]], "palette": [f"minecraft:observer[facing={side}]"]}
        save_picture(listed, tmp_path / "picture.png")
        with Image.open(tmp_path / "picture.png") as image:
            return image.crop((0, 0, 200, 200)).tobytes()

    assert len({isometric_view(it) for it in ("north", "south", "east", "west", "up", "down")}) == 6
    assert facing("minecraft:piston[facing=north]") == (0, 0, -1)
    assert facing("minecraft:repeater[delay=1,facing=north]") == (0, 0, 1)
