import random
import re

import pytest

from tests.nbt.builders import random_compound
from tests.nbt.snbt_cases import ACCEPTED, REFUSED
from tickproof import nbt


@pytest.mark.parametrize("text", ACCEPTED, ids=ascii)
def test_the_grammar(text):
    assert nbt.canonical_snbt(nbt.parse_snbt(text)) == ACCEPTED[text]


@pytest.mark.parametrize("text", REFUSED, ids=lambda text: text[:20])
def test_bad_text_is_refused_with_its_cause(text):
    with pytest.raises(nbt.NbtError, match=re.escape(REFUSED[text])):
        nbt.parse_snbt(text)


def test_a_compound_can_be_required():
    with pytest.raises(nbt.NbtError, match="Expected a compound"):
        nbt.parse_compound("[]")


def test_the_games_style_is_kept():
    text = """{Pos: [14.5d, 0.1f], UUID: [I; -6, 1], b: [B; 1B], name: 'a "b"', "c:d": {}}"""
    assert nbt.to_snbt(nbt.parse_snbt(text)) == text


def test_pretty_text_spreads_only_what_is_long():
    long = "x" * 90
    tag = nbt.parse_snbt(f"{{a: [1, 2], b: {long}}}")
    assert nbt.to_snbt(tag, pretty=True) == f'{{\n    a: [1, 2],\n    b: "{long}"\n}}'


def test_every_form_reads_back_to_the_same_bits():
    rng = random.Random(1)
    for _ in range(300):
        tag = random_compound(rng)
        for text in (nbt.canonical_snbt(tag), nbt.to_snbt(tag), nbt.to_snbt(tag, pretty=True)):
            assert nbt.first_difference(nbt.decode_nbt(text.encode()), tag) is None, text


def test_json_has_plain_values():
    tag = nbt.parse_snbt("{a: [1b, 0.1f, double(NaN), float(-Infinity)], b: [L; 2], c: x}")
    assert nbt.to_json(tag) == {"a": [1, 0.1, "NaN", "-Infinity"], "b": [2], "c": "x"}


def test_a_uuid_is_four_ints():
    uuid = "d65dcd5b-00c7-4344-8902-144656bcd4ab"
    assert str(nbt.tag_uuid(nbt.parse_snbt(f"uuid({uuid})"))) == uuid
    with pytest.raises(nbt.NbtError, match="four elements"):
        nbt.tag_uuid(nbt.IntArray([1]))


@pytest.mark.parametrize(("opener", "closer"), [("[", "]"), ("{a:", "}")])
def test_everything_works_at_the_deepest_nesting(opener, closer):
    text = "{a:" + opener * 511 + "1" + closer * 511 + "}"
    tag = nbt.parse_snbt(text)
    assert nbt.canonical_snbt(nbt.read_nbt(nbt.write_nbt(tag))) == text
    assert nbt.matches(tag, tag)
    assert nbt.first_difference(tag, nbt.parse_snbt(text.replace("1", "2"))).right == "2"
    assert list(nbt.to_json(tag)) == ["a"]
