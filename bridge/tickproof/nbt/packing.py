"""Palette indices packed into longs, lowest bits first."""

import math

import numpy as np
from nbtlib.tag import LongArray
from numpy.typing import NDArray

from tickproof.nbt.tags import NbtError

Indices = NDArray[np.int32]


def index_bits(palette_size: int, least: int) -> int:
    """Return how many bits each index into a palette takes."""
    return max(least, (palette_size - 1).bit_length())


def unpack_padded(longs: LongArray, bits: int, count: int) -> Indices:
    """Unpack indices of which none is split between two longs, as in chunks since 1.16."""
    shifts = np.arange(64 // bits) * bits
    _check_length(longs, math.ceil(count / len(shifts)), bits, count)
    indices = np.asarray(longs, np.int64)[:, np.newaxis] >> shifts & (1 << bits) - 1
    return indices.ravel()[:count].astype(np.int32)


def unpack_tight(longs: LongArray, bits: int, count: int) -> Indices:
    """Unpack indices that run on from one long into the next, as in Litematica's files."""
    _check_length(longs, (count * bits + 63) // 64, bits, count)
    # A run of `bits` longs holds exactly 64 indices, so each of the 64 has one place in its run.
    runs = np.zeros((-(-count // 64), bits), np.uint64)
    runs.ravel()[: len(longs)] = np.asarray(longs, np.int64).view(np.uint64)
    indices = np.empty((len(runs), 64), np.int32)
    for number in range(64):
        word, shift = divmod(number * bits, 64)
        value = runs[:, word] >> np.uint64(shift)
        if shift + bits > 64:
            value |= runs[:, word + 1] << np.uint64(64 - shift)
        indices[:, number] = value & np.uint64((1 << bits) - 1)
    return indices.ravel()[:count]


def pack_tight(indices: Indices, bits: int) -> LongArray:
    """Pack indices as `unpack_tight` reads them."""
    digits = np.unpackbits(
        indices.astype("<u4").view(np.uint8).reshape(-1, 4), axis=1, count=bits, bitorder="little"
    )
    packed = np.packbits(digits.ravel(), bitorder="little").tobytes()
    return LongArray(np.frombuffer(packed + bytes(-len(packed) % 8), "<i8"))


def check_indices(indices: Indices, palette_size: int) -> None:
    """Refuse indices that point past the end of their palette."""
    if len(indices) and indices.max() >= palette_size:
        raise NbtError(f"State {indices.max()} is not in the palette of {palette_size}")


def _check_length(longs: LongArray, wanted: int, bits: int, count: int) -> None:
    if len(longs) != wanted:
        raise NbtError(f"{len(longs):,} longs do not hold {count:,} cells of {bits} bits each")
