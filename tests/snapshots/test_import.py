import os
from pathlib import Path

import pytest

from tests.support.command_line import result, tickproof
from tests.support.mirror import serving
from tests.support.saves import ROM_BOX, pin, save_rom, zipped
from tickproof.files import sha256_tree

CART = """{id: "minecraft:chest_minecart", Pos: [14.5d, -51.9375d, -21.5d], UUID: [I; 1, 2, 3, 4],
    Items: [{Slot: 0b, id: "minecraft:stone", count: 5}]}"""
LIVED_IN = {
    "blocks": {(10, -55, -24): "minecraft:command_block", (10, -54, -24): "minecraft:player_head"},
    "block_entities": """{id: "minecraft:command_block", x: 10, y: -55, z: -24, Command: "say hi"},
        {id: "minecraft:skull", x: 10, y: -54, z: -24, profile: {name: "Private"}}""",
    "entities": """{id: "minecraft:minecart", Pos: [10.5d, -50d, -22.5d], Passengers: [
        {id: "minecraft:wolf", Owner: [I; 7, 7, 7, 7], UUID: [I; 8, 8, 8, 8], equipment: {mainhand:
            {components: {"minecraft:written_book_content": {author: "Private"}}}}}]}""",
}


def imported(source, out, *args, code=0):
    return result("fixture", "import", source, "--out", out, *args, code=code)


def test_an_imported_machine_comes_up_and_works(tmp_path, own_home):
    made = imported(save_rom(tmp_path / "My ROM", entities=CART), tmp_path / "out", *ROM_BOX)
    assert (made["fixture"], made["blocks"], made["not_modelled"]) == ("my-rom", 16, {})
    assert made["inputs"] == [{"name": "note_block-1", "pos": [11, -54, -23]}]
    result("up", tmp_path / "out", "--lab", "imported")
    result("init")
    assert result("validate")["verdict"] == "READY"
    result("use", *made["inputs"][0]["pos"])
    result("step", 10)
    (cart,) = result("entities", "--type", "chest_minecart")["entities"]
    assert cart["pos"][0] > 16


def test_a_folder_and_its_zip_give_the_same_bytes_and_are_not_written(tmp_path):
    save = save_rom(tmp_path / "saves/world", **LIVED_IN)
    sources = [save, save, zipped(save)]
    before = sha256_tree(tmp_path / "saves")
    for number, source in enumerate(sources):
        imported(source, tmp_path / f"out-{number}", *ROM_BOX)
    assert len({sha256_tree(tmp_path / f"out-{number}") for number in range(3)}) == 1
    assert sha256_tree(tmp_path / "saves") == before

    again = imported(tmp_path / "out-0/machine.snbt", tmp_path / "again", "--origin", 10, -55, -24)
    assert again["sha256"] == result("fetch", tmp_path / "out-0")["sha256"]


def test_player_data_goes_and_the_rest_is_reported(tmp_path):
    save = save_rom(tmp_path / "world", **LIVED_IN)
    made = imported(save, tmp_path / "out", "--corner", 10, -55, -24, "--opposite", 16, -46, -20)
    text = (tmp_path / "out/machine.snbt").read_text()
    assert not any(word in text for word in ("Private", "Owner", "UUID"))
    assert made["stripped"] == {"Owner": 1, "author": 1, "profile": 1}
    assert [(it["pos"], it["command"]) for it in made["command_blocks"]] == [
        ([10, -55, -24], "say hi")
    ]
    assert made["not_modelled"]["minecraft:wolf"] == 1
    assert made["missing_chunks"] == 1
    said = tickproof("fixture", "import", save, "--out", tmp_path / "said", *ROM_BOX).out
    assert "say hi" in said
    assert "wolf (1)" in said


def test_bad_requests_write_nothing(tmp_path):
    save, out = save_rom(tmp_path / "world"), tmp_path / "out"
    imported(save, tmp_path / "taken", *ROM_BOX)
    before = sha256_tree(tmp_path)
    for told, request in {
        "needs a box": (save, out),
        "one corner": (save, out, *ROM_BOX[:4]),
        "no full chunk": (save, out, "--corner", 99, 0, 99, "--opposite", 99, 0, 99),
        "name": (save, out, *ROM_BOX, "--name", "a b"),
        "inside the source": (save, save / "out", *ROM_BOX),
        "already holds": (save, tmp_path / "taken", *ROM_BOX),
        "There is no": (tmp_path / "missing.nbt", out),
    }.items():
        assert told in imported(*request, code=2)["error"]["message"]
    assert sha256_tree(tmp_path) == before


@pytest.mark.skipif("TICKPROOF_CORPUS" not in os.environ, reason="TICKPROOF_CORPUS is not set")
def test_a_structure_saved_by_the_game(tmp_path):
    igloo = Path(os.environ["TICKPROOF_CORPUS"]) / "samples/structure/igloo_bottom.nbt"
    if not igloo.exists():
        pytest.skip("TICKPROOF_CORPUS has no samples")
    made = imported(igloo, tmp_path / "igloo")
    assert (made["entities"], made["not_modelled"]["minecraft:villager"]) == (2, 1)


def test_a_pinned_zip_comes_up_on_sim_and_forks(tmp_path, own_home):
    archive = zipped(save_rom(tmp_path / "saves/world"))
    with serving({"world.zip": archive.read_bytes()}) as site:
        result("up", pin(archive, f"{site.url}/world.zip", tmp_path / "pinned"), "--lab", "zip")
    assert result("blocks")["total"] == 16
    result("fork")
    result("init", "--lab", "zip-fork-1")
    assert result("validate", "--lab", "zip-fork-1")["verdict"] == "READY"
