import random
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.nbt.builders import damaged_bytes, random_tag, write_region
from tickproof import nbt

LOW, HIGH = (-2, -17, 0), (0, -16, 3)
LAYOUTS = {"26.1": "dimensions/minecraft/overworld", "older": "."}
ENTITIES = """{Entities: [{id: b, Pos: [-0.5, -16.0, 1.5], Passengers: [{id: rider}]},
    {id: outside, Pos: [-2.5, -16.0, 1.5]}, {id: a, Pos: [-1.5, -17.0, 0.5]}]}"""


def terrain():
    """Chunk -1,0: stone up to y -17, then air but for a barrel at -1,-16,2.

    With 17 states an index takes five bits, so twelve fit a long and four bits are left over.
    """
    palette = ["{Name: air}", *["{Name: dirt}"] * 15, "{Name: barrel, Properties: {facing: up}}"]
    longs = [0] * 342
    long, slot = divmod(2 * 16 + 15, 12)
    longs[long] = (16 << 5 * slot) - (1 << 63)
    states = f"{{palette: [{','.join(palette)}], data: [L; {','.join(map(str, longs))}]}}"
    return nbt.parse_compound(
        f"""{{DataVersion: 4903, Status: "minecraft:full",
        sections: [{{Y: -3b}}, {{Y: -2b, block_states: {{palette: [{{Name: stone}}]}}}},
                   {{Y: -1b, block_states: {states}}}],
        block_entities: [{{id: barrel, x: -1, y: -16, z: 2, keepPacked: 0b, Items: []}}]}}"""
    )


def make_world(folder, layout="older", chunk=None):
    dimension = folder / LAYOUTS[layout]
    draft = nbt.Compound(terrain(), Status=nbt.String("minecraft:noise"))
    write_region(dimension / "region/r.-1.0.mca", {(-1, 0): chunk or terrain()})
    write_region(dimension / "region/r.0.0.mca", {(0, 0): draft})
    write_region(dimension / "entities/r.-1.0.mca", {(-1, 0): nbt.parse_compound(ENTITIES)})
    level = nbt.parse_compound("{Data: {WorldGenSettings: {seed: 7L}}}")
    (folder / "level.dat").write_bytes(nbt.compress(nbt.write_nbt(level)))
    return folder


def zipped(folder):
    return Path(shutil.make_archive(str(folder), "zip", folder))


def read_box(source, *args):
    with nbt.open_save(source) as save:
        return save.read_box(*args)


def files_of(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("inside", [".", "My world é"])
@pytest.mark.parametrize("pack", [Path, zipped])
def test_a_box_is_read_and_the_source_left_alone(tmp_path, layout, inside, pack):
    make_world(tmp_path / "source" / inside, layout)
    source = pack(tmp_path / "source")
    before = files_of(tmp_path)

    with nbt.open_save(source) as save:
        box = save.read_box(HIGH, LOW)
        assert save.missing_chunks(LOW, HIGH) == 1
        assert save.chunk_positions() == [(-1, 0)]
        assert save.seed() == 7

    stone = [nbt.Block((x, 0, z), "minecraft:stone") for x in range(2) for z in range(4)]
    barrel = nbt.parse_compound("{id: barrel, Items: []}")
    assert box.blocks == (*stone, nbt.Block((1, 1, 2), "minecraft:barrel[facing=up]", barrel))
    assert [(entity.nbt["id"], entity.pos) for entity in box.entities] == [
        ("b", (1.5, 1.0, 1.5)),
        ("a", (0.5, 0.0, 0.5)),
    ]
    assert (box.size, box.data_version) == ((3, 2, 4), 4903)
    assert files_of(tmp_path) == before


@pytest.mark.parametrize("folder", ["DIM-1", "dimensions/minecraft/the_nether"])
def test_other_dimensions_are_found(tmp_path, folder):
    write_region(make_world(tmp_path) / folder / "region/r.0.0.mca", {(0, 0): terrain()})
    assert len(read_box(tmp_path, LOW, HIGH, "the_nether").blocks) == 4


def test_a_box_as_large_as_the_world_costs_only_what_is_there(tmp_path):
    far = 30_000_000
    assert len(read_box(make_world(tmp_path), (-far, -64, -far), (far, 319, far)).blocks) == 4097


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (((500, 0, 0), (501, 0, 0)), "has no full chunk"),
        ((LOW, HIGH, "minecraft:the_end"), "has no full chunk"),
        ((LOW, HIGH, "a:../../b"), "not the name of a dimension"),
    ],
)
def test_a_box_that_is_not_there_is_refused(tmp_path, args, cause):
    with pytest.raises(nbt.NbtError, match=cause):
        read_box(make_world(tmp_path), *args)


def test_what_is_not_one_world_is_refused(tmp_path):
    with pytest.raises(nbt.NbtError, match=r"holds no level\.dat"):
        read_box(tmp_path, LOW, HIGH)
    old = make_world(tmp_path / "a")
    with pytest.raises(nbt.NbtError, match="ZIP file cannot be read"):
        read_box(old / "level.dat", LOW, HIGH)
    make_world(tmp_path / "b")
    with pytest.raises(nbt.NbtError, match="several worlds: a/, b/"):
        read_box(tmp_path, LOW, HIGH)


def test_a_bomb_in_a_zip_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("level.dat", bytes(65 << 20))
    with nbt.open_save(tmp_path / "a.zip") as save, pytest.raises(nbt.NbtError, match="64 MiB"):
        save.level()


def is_refused(source):
    try:
        read_box(source, LOW, HIGH)
    except nbt.NbtError:
        return True
    return False


def test_a_damaged_zip_is_read_or_refused_clearly(tmp_path):
    rng = random.Random(7)
    source = zipped(make_world(tmp_path / "world"))
    intact = source.read_bytes()
    refusals = 0
    for _ in range(300):
        source.write_bytes(damaged_bytes(rng, intact))
        refusals += is_refused(source)
    assert refusals > 60


def test_a_chunk_of_the_wrong_shape_is_read_or_refused_clearly(tmp_path):
    rng = random.Random(8)
    states = "sections[2].block_states"
    paths = ["DataVersion", "Status", "sections", "sections[1]", "sections[1].Y", states]
    paths += [f"{states}.{key}" for key in ("data", "palette", "palette[16].Properties.facing")]
    paths += ["block_entities", "block_entities[0].x"]
    make_world(tmp_path)
    refusals = 0
    for path in paths * 15:
        chunk = terrain()
        nbt.parse_path(path).set(chunk, random_tag(rng, 1))
        write_region(tmp_path / "region/r.-1.0.mca", {(-1, 0): chunk})
        refusals += is_refused(tmp_path)
    assert refusals > 100
