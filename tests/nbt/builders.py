"""Seeded tags, damage, and region files made without the code under test."""

import gzip
import struct
import zlib

import lz4.block

from tickproof import nbt
from tickproof.nbt import floats

CHARACTERS = "abZ09_.+-: \"'\\\n\t\r\b\0\x1f\x7fé§日\u2028\uffff😈"
INTEGERS = (nbt.Byte, nbt.Short, nbt.Int, nbt.Long)
ARRAYS = (nbt.ByteArray, nbt.IntArray, nbt.LongArray)
SNBT_PIECES = [
    *"{}[]():;,\"'\\ .+-_019bBdefILsux",
    *("0x", "0b", "\\u", "\\N{", "true", "bool(", "uuid(", "float(", "double(", "NaN", "[B;"),
]


def random_text(rng):
    text = "".join(rng.choices(CHARACTERS, k=rng.randrange(5)))
    return text + rng.choice(["\ud83d", "\ude08"]) if rng.random() < 0.05 else text


def random_floating(rng):
    """Any bits; bits at the edges (powers of two, subnormals, NaNs); or a short decimal."""
    kind, size, fraction = rng.choice([(nbt.Float, 4, 23), (nbt.Double, 8, 52)])
    sign = rng.getrandbits(1) << 8 * size - 1
    top = (1 << 8 * size - 1 - fraction) - 1
    exponent = rng.choice([0, top, rng.randrange(top)]) << fraction
    edge = sign | exponent | rng.choice([0, 1 << fraction - 1, rng.randrange(64)])
    decimal = floats.to_bits(kind(f"{rng.randrange(-999, 1000)}e{rng.randrange(-8, 9)}"))
    return floats.from_bits(rng.choice([rng.randbytes(size), edge.to_bytes(size), decimal]))


def random_integer(rng, kind):
    return kind(rng.choice([kind.range[0], kind.range[-1], 0, rng.randrange(-128, 128)]))


def random_tag(rng, depth):
    choice = rng.randrange(6 if depth else 4)
    length = range(rng.randrange(4))
    if choice == 0:
        return random_integer(rng, rng.choice(INTEGERS))
    if choice == 1:
        return random_floating(rng)
    if choice == 2:
        return nbt.String(random_text(rng))
    if choice == 3:
        kind = rng.choice(ARRAYS)
        return kind([int(random_integer(rng, kind.wrapper)) for _ in length])
    if choice == 4:
        return nbt.list_of(random_tag(rng, depth - 1) for _ in length)
    return random_compound(rng, depth - 1)


def random_compound(rng, depth=3):
    return nbt.Compound({random_text(rng): random_tag(rng, depth) for _ in range(rng.randrange(6))})


def damaged_bytes(rng, data):
    start = rng.randrange(len(data))
    patch = rng.choice(
        [b"\x7f\xff\xff\xff", b"\xff" * 4, bytes([rng.randrange(14)]), rng.randbytes(1)]
    )
    if rng.random() < 0.15:
        return data[:start]
    return data[:start] + patch + data[start + len(patch) :]


def damaged_text(rng, text):
    start = rng.randrange(len(text))
    return text[:start] + rng.choice(["", *SNBT_PIECES]) + text[start + rng.randrange(3) :]


def lz4_blocks(data, block_size=64):
    """Like lz4-java, this stores a block that compression would not shrink."""
    stream = b""
    for start in range(0, len(data), block_size):
        plain = data[start : start + block_size]
        packed = lz4.block.compress(plain, store_size=False)
        method, body = (0x26, packed) if len(packed) < len(plain) else (0x16, plain)
        stream += struct.pack("<8sBIII", b"LZ4Block", method, len(body), len(plain), 0) + body
    return stream + struct.pack("<8sBIII", b"LZ4Block", 0x16, 0, 0, 0)


COMPRESSORS = {1: gzip.compress, 2: zlib.compress, 3: bytes, 4: lz4_blocks}


def region_bytes(payloads):
    """A region of {(x, z): (compression type, bytes)}. Its last sector is not padded."""
    data = bytearray(8192)
    for (x, z), (compression, payload) in payloads.items():
        data += bytes(-len(data) % 4096)
        location = len(data) // 4096 << 8 | (len(payload) + 5) // 4096 + 1
        struct.pack_into(">I", data, 4 * (x % 32 + z % 32 * 32), location)
        data += struct.pack(">IB", len(payload) + 1, compression) + payload
    return bytes(data)


def write_region(path, chunks):
    path.parent.mkdir(parents=True, exist_ok=True)
    payloads = {at: (2, zlib.compress(nbt.write_nbt(chunk))) for at, chunk in chunks.items()}
    path.write_bytes(region_bytes(payloads))
