import random

import pytest

from tests.nbt.builders import COMPRESSORS, damaged_bytes, region_bytes
from tickproof import nbt

NAME = "r.-1.2.mca"
CHUNK = nbt.parse_compound(f'{{Status: "minecraft:full", text: "{"ab" * 100}"}}')
PAYLOADS = {kind: compress(nbt.write_nbt(CHUNK)) for kind, compress in COMPRESSORS.items()}


def region(folder, data):
    (folder / NAME).write_bytes(data)
    return nbt.Region(folder, NAME)


@pytest.mark.parametrize("kind", PAYLOADS)
def test_each_compression_in_the_file_and_beside_it(tmp_path, kind):
    (tmp_path / "c.-2.95.mcc").write_bytes(PAYLOADS[kind])
    data = region_bytes({(-2, 95): (kind | 0x80, b""), (-32, 64): (kind, PAYLOADS[kind])})
    read = region(tmp_path, data)
    assert dict(read.chunks()) == {(-32, 64): CHUNK, (-2, 95): CHUNK}
    assert read.chunk(-31, 64) is None
    assert read.chunk(0, 0) is None


def test_an_empty_file_has_no_chunks(tmp_path):
    assert region(tmp_path, b"").positions() == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bytes(100), "header is cut short"),
        (region_bytes({(0, 0): (2, PAYLOADS[2])})[:8192], "chunk -32 64: Its sector, 2, lies"),
        (region_bytes({(0, 0): (2, PAYLOADS[2])})[:-1], "does not fit the file"),
        (region_bytes({(0, 0): (2, PAYLOADS[3])}), "compressed data is damaged"),
        (region_bytes({(0, 0): (127, b"custom")}), "Unknown compression type 127"),
        (region_bytes({(0, 0): (0x82, b"")}), "c.-32.64.mcc"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_region_is_refused_with_its_cause(tmp_path, data, cause):
    with pytest.raises(nbt.NbtError, match=cause):
        list(region(tmp_path, data).chunks())


def test_damage_is_read_or_refused_clearly(tmp_path):
    rng = random.Random(6)
    messages = []
    for _ in range(600):
        kind = rng.choice(list(PAYLOADS))
        data = region_bytes({(0, 0): (kind, PAYLOADS[kind])})
        start, end = rng.choice([(0, 8), (8192, 8197), (8192, len(data))])
        damaged = data[:start] + damaged_bytes(rng, data[start:end]) + data[end:]
        try:
            list(region(tmp_path, damaged).chunks())
        except nbt.NbtError as error:
            messages.append(error.message)
    assert len(messages) > 300
    assert all(NAME in message for message in messages)
