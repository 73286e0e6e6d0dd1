import pytest

from tickproof import nbt

INDEXED = """{DataVersion: 4903, size: [2, 1, 1],
    palette: [{Name: stone}, {Name: hopper, Properties: {facing: down, enabled: "true"}}],
    blocks: [{pos: [1, 0, 0], state: 1, nbt: {id: hopper, Items: []}}, {pos: [0, 0, 0], state: 0}],
    entities: [{pos: [1.5, 0.0, 0.5], nbt: {id: minecart, Motion: [double(NaN)]}}]}"""

PACKED = """{
    DataVersion: 4903,
    size: [2, 1, 1],
    data: [
        {pos: [1, 0, 0], state: "HOPPER", nbt: {Items: [], id: "hopper"}},
        {pos: [0, 0, 0], state: "minecraft:stone"}
    ],
    entities: [
        {blockPos: [1, 0, 0], pos: [1.5d, 0.0d, 0.5d], nbt: {Motion: [double(NaN)], id: "minecart"}}
    ],
    palette: [
        "HOPPER",
        "minecraft:stone"
    ]
}
""".replace("HOPPER", "minecraft:hopper{enabled:true,facing:down}")


def parse(text):
    return nbt.structure_from_tag(nbt.parse_compound(text))


@pytest.mark.parametrize("text", [INDEXED, PACKED], ids=["indexed", "packed"])
def test_both_text_forms_give_the_same_structure(text):
    structure = parse(text)
    assert structure.blocks[0][:2] == ((1, 0, 0), "minecraft:hopper[enabled=true,facing=down]")
    assert nbt.structure_snbt(structure) == PACKED


@pytest.mark.parametrize("suffix", [".nbt", ".snbt"])
def test_equal_structures_are_saved_as_equal_bytes(tmp_path, suffix):
    first, second = (tmp_path / f"{name}{suffix}" for name in "ab")
    nbt.save_structure(parse(INDEXED), first)
    nbt.save_structure(parse(PACKED), second)
    assert first.read_bytes() == second.read_bytes()
    assert nbt.structure_snbt(nbt.load_structure(first)) == PACKED


def test_the_size_grows_to_hold_blocks_beyond_it():
    structure = parse(INDEXED.replace("pos: [1, 0, 0]", "pos: [40, 0, 2]"))
    assert (structure.size, len(structure.blocks)) == ((41, 1, 3), 2)


def test_the_first_of_several_palettes_is_used():
    text = "{size:[1,1,1], palettes:[[{Name:a}],[{Name:b}]], blocks:[{pos:[0,0,0],state:0}]}"
    assert parse(text).blocks[0].state == "minecraft:a"


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("size: [2, 1, 1]", "size: [2, 1]", "'size' is not a list of three ints"),
        ("state: 1", "state: -1", "State -1 is not in the palette"),
        ("palette:", "colours:", "'palette' is missing"),
        ("Name: stone", 'Name: "stone run say hi"', "is not a block state"),
        ("1.5", "double(NaN)", "not a finite position"),
    ],
)
def test_a_bad_structure_is_refused_by_file_and_cause(tmp_path, good, bad, cause):
    path = tmp_path / "bad.snbt"
    path.write_text(INDEXED.replace(good, bad))
    with pytest.raises(nbt.NbtError, match=f"bad.snbt is not a valid structure: .*{cause}"):
        nbt.load_structure(path)
