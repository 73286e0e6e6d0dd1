import gzip
import random
import zlib

import pytest

from tests.nbt.builders import COMPRESSORS, damaged_bytes, random_compound
from tickproof import nbt
from tickproof.nbt.compression import MAX_BYTES
from tickproof.nbt.reader import MAX_TAGS


def document(kind, payload):
    """A root compound with one entry, named `a`."""
    return bytes([10, 0, 0, kind, 0, 1]) + b"a" + payload + b"\0"


@pytest.mark.parametrize(
    ("text", "data"),
    [
        (r'"\x00😈"', document(8, bytes.fromhex("0008 c080 eda0bd edb888"))),
        ("[1b,{}]", document(9, bytes.fromhex("0a 00000002 01 0000 01 00 00"))),
        ('[{"":1b}]', document(9, bytes.fromhex("0a 00000001 0a 0000 01 0000 01 00 00"))),
        ("float(0x7f800001)", document(5, bytes.fromhex("7f800001"))),
        ("[I;1,-1]", document(11, bytes.fromhex("00000002 00000001 ffffffff"))),
    ],
    ids=["modified UTF-8", "mixed list", "box in a list", "signalling NaN", "array"],
)
def test_the_games_encoding(text, data):
    assert nbt.write_nbt(nbt.parse_compound(f"{{a:{text}}}")) == data
    assert nbt.canonical_snbt(nbt.read_nbt(data)["a"]) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (document(9, b"\x01\x7f\xff\xff\xff"), "length of 2147483647 does not fit"),
        (document(12, b"\xff\xff\xff\xff"), "length of -1 does not fit"),
        (document(9, b"\x00\x00\x00\x00\x01"), "no element type"),
        (document(13, b""), "Unknown tag type 13 at byte 4"),
        (document(8, b"\x00\x04" + "😈".encode()), "not modified UTF-8"),
        (document(1, b"\x01") + b"more", "after the root"),
        (b"\x08\x00\x00\x00\x00", "not a compound"),
        (b"\x0a\x00\x00" * 513, "nested more than 512"),
        (document(9, b"\x09\x00\x00\x00\x01" * 600), "nested more than 512"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_data_is_refused_with_its_cause(data, cause):
    with pytest.raises(nbt.NbtError, match=cause):
        nbt.read_nbt(data)


@pytest.mark.parametrize("compress", COMPRESSORS.values())
def test_a_file_cut_at_any_byte_is_refused(compress):
    tag = nbt.parse_compound('{a: [1, "two"], b: {c: [L; 1, 2]}, d: 1.5f}')
    data = compress(nbt.write_nbt(tag))
    assert nbt.first_difference(nbt.decode_nbt(data), tag) is None
    for length in range(len(data)):
        with pytest.raises(nbt.NbtError):
            nbt.decode_nbt(data[:length])


def test_bombs_are_refused():
    with pytest.raises(nbt.NbtError, match="limit of 64 MiB"):
        nbt.decode_nbt(zlib.compress(bytes(MAX_BYTES + 1), 1))
    with pytest.raises(nbt.NbtError, match="limit of 64 MiB"):
        nbt.decode_nbt(b"LZ4Block\x26" + bytes(4) + b"\xff\xff\xff\x7f" + bytes(4))
    empty_compounds = b"\x0a" + MAX_TAGS.to_bytes(4) + bytes(MAX_TAGS)
    with pytest.raises(nbt.NbtError, match="more than 8,000,000 tags"):
        nbt.decode_nbt(gzip.compress(document(9, empty_compounds), 1))


def test_what_the_game_could_not_read_is_not_written():
    with pytest.raises(nbt.NbtError, match="65536 bytes"):
        nbt.write_nbt(nbt.Compound(a=nbt.String("é" * 32768)))
    with pytest.raises(nbt.NbtError, match="nested more than 512"):
        nbt.write_nbt(nbt.Compound(a=nbt.parse_snbt("[" * 512 + "]" * 512)))


@pytest.mark.parametrize("text", ["\n{a: 1}", "\ufeff{a: 1}\r\n"])
def test_text_files_are_told_from_binary(text):
    assert nbt.to_snbt(nbt.decode_nbt(text.encode())) == "{a: 1}"


def test_damage_is_read_or_refused_clearly():
    rng = random.Random(2)
    refusals = 0
    for _ in range(1500):
        compress = rng.choice([bytes, *COMPRESSORS.values()])
        try:
            nbt.decode_nbt(damaged_bytes(rng, compress(nbt.write_nbt(random_compound(rng, 2)))))
        except nbt.NbtError:
            refusals += 1
    assert 500 < refusals < 1500
