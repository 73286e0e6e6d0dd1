"""Files that the real game saved, checked against facts that another reader found in them."""

import os
import shutil
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from tickproof import nbt

CORPUS = Path(os.environ.get("TICKPROOF_CORPUS", ""))
SAMPLES = CORPUS / "samples"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="TICKPROOF_CORPUS has no samples")


@cache
def documents(name):
    path = SAMPLES / name
    if path.suffix == ".mca":
        return dict(nbt.Region(path.parent, path.name).chunks())
    return {None: nbt.load_nbt(path)}


def values(name, path):
    return [nbt.to_json(tag) for root in documents(name).values() for tag in nbt.select(root, path)]


def world(folder, files):
    for name, target in files.items():
        (folder / target).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(SAMPLES / name, folder / target)
    return nbt.open_save(folder)


FULL = '{Status:"minecraft:full"}.xPos'


@pytest.mark.parametrize(
    ("name", "path", "expected"),
    [
        ("26.2/level.dat", "Data.DataVersion", 4903),
        ("26.2/level.dat", "Data.LevelName", "Jump Race"),
        ("26.2/level.dat", "Data.Time", 7623188),
        ("26.2/level.dat", "Data.spawn.pos", [0, 61, 0]),
        ("26.2/level.dat", "Data.ServerBrands", ["fabric"]),
        ("26.2/game_rules.dat", "data.minecraft:keep_inventory", 1),
        ("26.2/game_rules.dat", "data.minecraft:random_tick_speed", 0),
        ("26.2/entities/r.-1.-2.mca", 'Entities[{id:"minecraft:cat"}].Pos[1]', 70.125),
        ("26.1/level.dat", "Data.Version.Name", "26.1.2"),
        ("26.1/level.dat", "Data.ServerBrands", ["vanilla"]),
        ("26.1/level.dat", "Data.Time", 1199),
        ("26.1/level.dat", "Data.spawn.pos", [0, 104, -16]),
        ("1.21.11/level.dat", "Data{Player:{}}.LevelName", "Minestom World"),
        ("nbt/bigtest.nbt", "longTest", 9223372036854775807),
        ("nbt/unicode.chunk", "{Level:{xPos:0,zPos:0}}.DataVersion", 2730),
    ],
)
def test_values(name, path, expected):
    assert values(name, path) == [expected]


@pytest.mark.parametrize(
    ("name", "path", "count"),
    [
        ("26.2/region/r.-2.1.mca", "{DataVersion:4903}.xPos", 411),
        ("26.2/region/r.-2.1.mca", "{DataVersion:4790}.xPos", 33),
        ("26.2/region/r.-2.1.mca", "{DataVersion:3955}.xPos", 3),
        ("26.2/region/r.-2.1.mca", FULL, 89),
        ("26.2/entities/r.-1.-2.mca", "Position", 4),
        ("26.2/entities/r.-1.-2.mca", "Entities[]", 36),
        ("26.2/entities/r.-1.-2.mca", 'Entities[{id:"minecraft:item_display"}]', 26),
        ("26.2/entities/r.0.0.mca", "Entities[]", 56),
        ("26.2/entities/r.0.0.mca", 'Entities[{id:"minecraft:armor_stand"}]', 45),
        ("26.2/entities/r.0.0.mca", 'Entities[{id:"minecraft:marker"}]', 8),
        ("26.2/poi/r.0.0.mca", "DataVersion", 7),
        ("26.1/region/r.0.-1.mca", "xPos", 144),
        ("26.1/region/r.0.-1.mca", "block_entities[{id:DUMMY}]", 6),
        ("26.1-map/region/r.1.1.mca", FULL, 20),
        ("26.1-map/region/r.1.1.mca", 'block_entities[{id:"minecraft:skull"}]', 9),
        ("26.1-map/region/r.1.1.mca", 'block_entities[{id:"minecraft:sign"}]', 5),
        ("26.1-map/region/r.1.1.mca", 'block_entities[{id:"minecraft:dropper"}]', 2),
        ("1.21.11/lz4.mca", FULL, 0),
        ("1.21.1/region/r.0.0.mca", "xPos", 225),
        ("1.21.1/region/r.0.0.mca", FULL, 16),
    ],
)
def test_counts(name, path, count):
    assert len(values(name, path)) == count


def test_chunk_positions():
    assert list(documents("26.2/entities/r.0.0.mca")) == [(0, z) for z in range(4)]
    positions = zip(*(values("1.21.11/lz4.mca", key) for key in ("xPos", "zPos")), strict=True)
    assert list(positions) == [(x, z) for z in range(-40, -32) for x in range(32)]


def test_points_of_interest():
    chunks = values("26.2/poi/r.0.0.mca", "Sections")
    kinds = [poi["type"] for chunk in chunks for each in chunk.values() for poi in each["Records"]]
    assert Counter(kinds) == {"minecraft:lightning_rod": 2, "minecraft:lodestone": 1}


def test_text_and_arrays():
    (big,) = values("nbt/bigtest.nbt", "")
    assert big["stringTest"].endswith("ÅÄÖ!")
    assert [len(value) for key, value in big.items() if key.startswith("byteArray")] == [1000]
    chunk = nbt.load_nbt(SAMPLES / "nbt/unicode.chunk")
    assert nbt.to_snbt(chunk).count("😈") == 4
    assert nbt.write_nbt(chunk) == (SAMPLES / "nbt/unicode.chunk").read_bytes()


def boxes_in(value):
    """Count the elements of mixed lists that the file must have held as {"": element}."""
    if isinstance(value, dict):
        return sum(map(boxes_in, value.values()))
    if not isinstance(value, list):
        return 0
    mixed = len(set(map(type, value))) > 1
    return sum(boxes_in(item) + (mixed and not isinstance(item, dict)) for item in value)


@pytest.mark.parametrize(
    ("name", "boxes"), [("26.2/entities/r.-1.-2.mca", 2), ("26.1-map/region/r.1.1.mca", 19)]
)
def test_mixed_lists_are_unboxed(name, boxes):
    assert sum(map(boxes_in, values(name, ""))) == boxes


def test_settings_in_both_layouts(tmp_path):
    settings = ("game_rules.dat", "world_gen_settings.dat")
    files = {f"26.2/{name}": f"data/minecraft/{name}" for name in settings}
    with world(tmp_path / "new", files | {"26.2/level.dat": "level.dat"}) as save:
        assert (save.seed(), len(save.game_rules())) == (1999168296444647309, 62)
    assert len(values("26.2/world_gen_settings.dat", "data.dimensions")[0]) == 3
    with world(tmp_path / "old", {"1.21.11/level.dat": "level.dat"}) as save:
        assert save.seed() == 7441392057728865235
        assert "minecraft:keep_inventory" in save.game_rules()


@pytest.mark.parametrize(
    ("name", "low", "high", "expected"),
    [
        ("26.1/region/r.0.-1.mca", (0, -64, -512), (511, 319, -1), {"stone": 16_538}),
        ("26.1/region/r.0.-1.mca", (1, -4, -2), (1, -4, -2), {"water": 1}),
        ("26.1-map/region/r.1.1.mca", (953, -64, 964), (953, -64, 964), {"barrier": 1}),
        ("26.2/region/r.-2.1.mca", (-1024, -64, 512), (-513, 319, 1023), {}),
        (
            "1.21.1/region/r.0.0.mca",
            (0, -64, 0),
            (511, 319, 511),
            {"stone": 148_707, "deepslate_diamond_ore": 367},
        ),
    ],
)
def test_blocks(tmp_path, name, low, high, expected):
    files = {name: f"region/{Path(name).name}", "26.1/level.dat": "level.dat"}
    with world(tmp_path, files) as save:
        states = Counter(block.state for block in save.read_box(low, high).blocks)
    found = Counter()
    for state, count in states.items():
        found[nbt.split_state(state)[0].removeprefix("minecraft:")] += count
    assert {block: found[block] for block in expected or found} == expected


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("structure/igloo_bottom.nbt", (4903, (7, 6, 9), 244, 25, 2)),
        ("structure/jumpr_plains_normal.nbt", (4790, (10, 8, 27), 2160, 18, 0)),
        ("snbt/villager_hide_in_home.snbt", (3953, (5, 4, 5), 100, 16, 0)),
        ("snbt/hopper_item_datacommand.snbt", (2724, (5, 5, 5), 125, 13, 1)),
    ],
)
def test_structures(name, facts):
    read = nbt.load_structure(SAMPLES / name)
    states = {block.state for block in read.blocks}
    assert (
        read.data_version,
        read.size,
        len(read.blocks),
        len(states),
        len(read.entities),
    ) == facts


def test_the_text_writer_reproduces_the_games_export():
    path = SAMPLES / "snbt/hopper_item_datacommand.snbt"
    written, exported = nbt.structure_snbt(nbt.load_structure(path)), path.read_text("utf-8")
    # The palette's order means nothing in this form, and the game's is not that of first use.
    assert written.partition("palette:")[0] == exported.partition("palette:")[0]
