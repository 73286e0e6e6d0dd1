import pytest

from tickproof import nbt

CART = nbt.parse_snbt(
    """{Items: [{Slot: 0b, id: stone, components: {"minecraft:damage": 3}}, {Slot: 1b, id: dirt}],
        Pos: [1.5d, double(NaN)], UUID: [I; 1, 2], "a.b": 7, Tags: []}"""
)


@pytest.mark.parametrize(
    ("path", "found"),
    [
        ("Items[].id", '["stone","dirt"]'),
        ("Items[-1].Slot", "[1b]"),
        ("Items[{Slot:0x1ub}].id", '["dirt"]'),
        ("Items[{Slot:1}].id", "[]"),
        ("Items[0].components.minecraft:damage", "[3]"),
        ("UUID[1]", "[2]"),
        ('"a.b"', "[7]"),
        ("{UUID:[I;1,2],Pos:[double(NaN)],Tags:[]}.Pos[0]", "[1.5d]"),
        ("{Items:[]}.Pos", "[]"),
        ("Pos[2]", "[]"),
        ("Pos.x", "[]"),
    ],
)
def test_selection(path, found):
    assert nbt.canonical_snbt(nbt.list_of(nbt.select(CART, path))) == found


@pytest.mark.parametrize("path", ["Items[", "Items[x]", "a..b", "a.", "a b", "a{", ".a"])
def test_a_bad_path_is_refused_with_its_position(path):
    with pytest.raises(nbt.NbtError, match="at position"):
        nbt.select(CART, path)


@pytest.mark.parametrize(
    ("left", "right", "difference"),
    [
        ("{a:1,b:double(NaN)}", "{b:double(NaN),a:1}", None),
        ("{a:1}", "{a:1b}", nbt.Difference("a", "1", "1b")),
        ("0.0", "-0.0", nbt.Difference("", "0.0d", "-0.0d")),
        ("{z:1,a:[{n:1}]}", "{z:2,a:[{n:2}]}", nbt.Difference("a[0].n", "1", "2")),
        ("{a:[I;1,2]}", "{a:[I;1]}", nbt.Difference("a[1]", "2", None)),
        ("{a:{}}", '{a:{"b.c":x}}', nbt.Difference('a."b.c"', None, '"x"')),
    ],
)
def test_the_first_difference_heeds_types_and_bits(left, right, difference):
    assert nbt.first_difference(nbt.parse_snbt(left), nbt.parse_snbt(right)) == difference
