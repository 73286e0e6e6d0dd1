"""Each format means what it meant, and anything else is named for what it is."""

import gzip
import io
import random
import tarfile
import zipfile
from dataclasses import replace

import pytest

from tests.nbt.builders import damaged_bytes, random_tag, write_region
from tests.nbt.test_saves import HIGH, LOW, make_world, terrain
from tickproof import nbt
from tickproof.errors import BadInput
from tickproof.structures.placed import PlacedStructure
from tickproof.structures.reading import read_save, read_structure
from tickproof.structures.writing import encode_structure

REGIONS = """{MinecraftDataVersion: 3700, Version: 6, Mine: 1, Regions: {
    a: {Position: {x: 5, y: 0, z: 0}, Size: {x: -2, y: 1, z: 1}, BlockStates: [L; 9],
        BlockStatePalette: [{Name: air}, {Name: stone}, {Name: chest}],
        TileEntities: [{x: 1, y: 0, z: 0, Items: [{Slot: 0b, id: stick, Count: 3b,
            tag: {display: {Name: '{"text":"x"}'}, Enchantments: [{id: mending, lvl: 1s}]}}]}],
        Entities: [{id: "minecraft:item_frame", Pos: [-0.5, 0.5, 0.03],
            TileX: 9, TileY: 9, TileZ: 9}],
        PendingBlockTicks: [{Block: "minecraft:stone", x: 0, y: 0, z: 0, Time: 4, Priority: -1}]},
    b: {Position: {x: 1, y: 0, z: 0}, Size: {x: 1, y: 1, z: 1}, BlockStates: [L; 1],
        BlockStatePalette: [{Name: air}, {Name: glass}]}}}"""
SPONGE = """{Version: 2, DataVersion: 3700, Width: 2s, Height: 1s, Length: 1s,
    Offset: [I; 50, 9, 0],
    Palette: {stone: 0, "lever[face=wall]": 200}, BlockData: [B; -56b, 1b, 0b],
    Entities: [{Id: "minecraft:minecart", Pos: [51.5, 9.0, 0.5]}]}"""


def read(folder, content, **options):
    file = folder / "download"
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_structure(file, **options)


def test_regions_of_any_sign_share_one_corner(tmp_path):
    found = read(tmp_path, REGIONS)
    assert [(it.pos[0], it.state[10:]) for it in found.blocks] == [
        (3, "stone"),
        (4, "chest"),
        (0, "glass"),
    ]
    assert found.blocks[1].nbt["Items"][0]["count"] == 3
    assert found.ticks == (nbt.Tick("block", (3, 0, 0), "minecraft:stone", 4, -1),)
    assert (found.size, found.upgraded_from, found.root["Mine"]) == ((5, 1, 1), 3700, 1)
    (frame,) = PlacedStructure.of(found, (100, 0, 0)).entities
    assert "block_pos:[I;103,0,0]" in frame


@pytest.mark.parametrize("pos", ["51.5, 9.0", "1.5, 0.0"], ids=["WorldEdit", "as specified"])
def test_sponge_version_2(tmp_path, pos):
    found = read(tmp_path, SPONGE.replace("51.5, 9.0", pos))
    assert [it.state for it in found.blocks] == ["minecraft:lever[face=wall]", "minecraft:stone"]
    assert found.entities[0].pos == (1.5, 0, 0.5)


@pytest.mark.parametrize("name", ["a.litematic", "a.schem", "a.nbt", "a.snbt"])
def test_what_is_written_reads_back(tmp_path, name):
    many = tuple(nbt.Block((x, 0, 1), f"mod:block{x}") for x in range(300))
    first = read(tmp_path, REGIONS)
    first = replace(first, blocks=first.blocks + many, size=(300, 1, 2))
    second = read(tmp_path, encode_structure(first, tmp_path / name))
    assert sorted(second.blocks) == sorted(first.blocks)
    assert second.entities[0][:2] == first.entities[0][:2]
    assert second.ticks == (() if name == "a.schem" else first.ticks)


def tar():
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("world/level.dat"))
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"\n\0\0\x03\x0e\0format_version\x01\0\0\0\0", "Bedrock Edition"),
        ("{Materials: Alpha, Width: 1s}", "MCEdit"),
        ("{Data: {}}", "level.dat"),
        (tar(), "tar archive"),
        ("<!doctype html>", "web page"),
        ("", "empty"),
        (SPONGE.replace("3700", "1343"), r"saved by Minecraft 1\.12\.2"),
        (SPONGE.replace("3700", "5023"), r"after 26\.2"),
        (SPONGE.replace("Height: 1s", "Height: 30000s"), "holds 2 cells"),
        (REGIONS.replace("x: -2, y: 1", "x: -2000, y: 2000"), "1 longs do not hold"),
        (REGIONS.replace("x: -2, y: 1", "x: 2000000000, y: 2000"), "the most is"),
    ],
    ids=lambda it: it if len(it) < 30 and isinstance(it, str) else "file",
)
def test_other_files_are_named(tmp_path, content, said):
    with pytest.raises(BadInput, match=said):
        read(tmp_path, content)


def test_a_wrong_version_can_be_overruled_and_a_fixture_keeps_opening(tmp_path):
    assert read(tmp_path, SPONGE.replace("3700", "1343"), data_version=3700).blocks
    old = '{DataVersion: 1343, size: [1, 1, 1], data: [{pos: [0, 0, 0], state: "stone"}]}'
    assert read(tmp_path, old, stored=True).blocks


def tags_in(tag):
    for key in list(tag) if isinstance(tag, nbt.Compound) else ():
        yield tag, key
        for child in tag[key] if isinstance(tag[key], nbt.List) else [tag[key]]:
            yield from tags_in(child)


@pytest.mark.parametrize("text", [REGIONS, SPONGE], ids=["litematic", "schem"])
def test_a_damaged_file_is_read_or_refused_clearly(tmp_path, text):
    rng, refusals = random.Random(3), 0
    for turn in range(600):
        root = nbt.parse_compound(text)
        holder, key = rng.choice(list(tags_in(root)))
        holder[key] = random_tag(rng, 2)
        data = nbt.write_nbt(root)
        try:
            found = read(tmp_path, gzip.compress(data if turn % 4 else damaged_bytes(rng, data)))
            PlacedStructure.of(found, (0, 0, 0))
        except BadInput:
            refusals += 1
    assert 200 < refusals < 600


def test_a_save_of_1_15_is_upgraded_with_its_entities_and_ticks(tmp_path):
    old = f"""{{DataVersion: 2230, Level: {{Status: full, Sections: [{{Y: 0b,
        Palette: [{{Name: air}}, {{Name: grass_path}}], BlockStates: [L; 1{", 0" * 255}]}}],
        TileTicks: [{{i: grass_path, x: 0, y: 0, z: 0, t: 2}}],
        Entities: [{{id: boat, Type: birch, Pos: [0.5, 0.5, 0.5]}}]}}}}"""
    write_region(make_world(tmp_path) / "region/r.0.0.mca", {(0, 0): nbt.parse_compound(old)})
    found = read_save(tmp_path, (-1, 0, 0), (1, 1, 1), "overworld")
    assert found.blocks == (nbt.Block((1, 0, 0), "minecraft:dirt_path"),)
    assert found.entities[0].nbt["id"] == "minecraft:birch_boat"
    assert (found.ticks[0].id, found.upgraded_from) == ("minecraft:dirt_path", 2230)


def test_an_optimized_world_in_a_zip_made_on_windows(tmp_path):
    marks = nbt.parse_compound('{Status: empty, below_zero_retrogen: {target_status: "spawn"}}')
    world = make_world(tmp_path / "world", chunk=nbt.Compound(terrain(), **marks))
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for file in filter(lambda it: it.is_file(), world.rglob("*")):
            archive.writestr("\\".join(file.relative_to(tmp_path).parts), file.read_bytes())
    assert len(read_save(tmp_path / "a.zip", LOW, HIGH, "overworld").blocks) == 9
