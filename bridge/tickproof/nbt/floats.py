"""Floating-point numbers as Java stores, reads and prints them."""

import math
import struct
from decimal import Decimal

import numpy as np
from nbtlib.tag import Double, Float

_SINGLE = struct.Struct(">f")
_DOUBLE = struct.Struct(">d")
_SINGLE_FRACTION = 0x7FFFFF
_EXTRA_FRACTION_BITS = 29


def to_bits(tag: float) -> bytes:
    """Return the four bytes of a `Float` or the eight of a `Double`."""
    if not isinstance(tag, Float):
        return _DOUBLE.pack(tag)
    if not math.isnan(tag):
        return _SINGLE.pack(_narrowed(tag))
    # The processor's own conversions would change a signalling NaN.
    wide = int.from_bytes(_DOUBLE.pack(tag))
    fraction = wide >> _EXTRA_FRACTION_BITS & _SINGLE_FRACTION
    return (wide >> 63 << 31 | 0xFF << 23 | (fraction or 1 << 22)).to_bytes(4)


def from_bits(bits: bytes) -> Float | Double:
    """Return the `Float` that four bytes stand for, or the `Double` of eight."""
    if len(bits) != _SINGLE.size:
        return Double(*_DOUBLE.unpack(bits))
    (value,) = _SINGLE.unpack(bits)
    if math.isnan(value):
        narrow = int.from_bytes(bits)
        fraction = (narrow & _SINGLE_FRACTION) << _EXTRA_FRACTION_BITS
        (value,) = _DOUBLE.unpack((narrow >> 31 << 63 | 0x7FF << 52 | fraction).to_bytes(8))
    return Float(value)


def parse_single(text: str) -> float:
    """Return the 32-bit float nearest to a decimal number."""
    wide = float(text)
    narrow = _narrowed(wide)
    mirrored = 2 * wide - narrow
    is_tie = math.isfinite(narrow) and mirrored != narrow and _narrowed(mirrored) == mirrored
    # Rounding twice, to 64 bits and then to 32, can pick the wrong one of two neighbours.
    if is_tie and Decimal(text) != Decimal(wide):
        return max(narrow, mirrored) if Decimal(text) > Decimal(wide) else min(narrow, mirrored)
    return narrow


def shortest(tag: float) -> str:
    """Print a finite `Float` or `Double` as Java's `toString` does."""
    single = isinstance(tag, Float)
    value = _narrowed(tag) if single else float(tag)
    if abs(value) < 1e7 and (value.is_integer() or (not single and abs(value) >= 1e-3)):
        return repr(value)
    scientific = np.format_float_scientific(np.float32(value) if single else value, trim="-")
    if "." not in scientific:
        scientific = f"{value:.1e}"  # Java always prints two digits, and picks the nearest two.
    digits, exponent = scientific.split("e")
    return repr(float(scientific)) if -3 <= int(exponent) < 7 else f"{digits}E{int(exponent)}"


def non_finite_name(value: float) -> str:
    """Return Java's name for a NaN or an infinity."""
    if math.isnan(value):
        return "NaN"
    return "Infinity" if value > 0 else "-Infinity"


def _narrowed(value: float) -> float:
    try:
        return float(*_SINGLE.unpack(_SINGLE.pack(value)))
    except OverflowError:
        return math.copysign(math.inf, value)
