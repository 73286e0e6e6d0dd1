"""SNBT's number literals. A bad one is a `ValueError` whose message is fit for a user."""

import math
import re

from nbtlib.tag import Byte, Double, Float, Int, Long, Short

from tickproof.nbt import floats
from tickproof.nbt.tags import Tag

_OUT_OF_RANGE = "The number is out of range for its type"
_DIGITS = "[0-9][0-9_]*+(?<!_)"
_DECIMAL = re.compile(
    rf"[+-]?(?=.*[.efd])(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:e[+-]?{_DIGITS})?[fd]?"
)
_INTEGER = re.compile(
    r"(?P<number>[+-]?(?:0x[0-9a-f][0-9a-f_]*+|0b[01][01_]*+|(?P<decimal>0|[1-9][0-9_]*+)))(?<!_)"
    r"(?:(?P<signedness>[us]?)(?P<suffix>[bsil]))?"
)
_INTEGER_TYPES = {"b": Byte, "s": Short, "i": Int, "l": Long}
_NON_FINITE = {"NaN": math.nan, "Infinity": math.inf, "-Infinity": -math.inf}
_LONGEST_DECIMAL = 20


def parse_number(word: str, default_type: type[Tag] = Int) -> Tag:
    """Read a literal. An integer without a suffix has the default type."""
    word = word.lower()
    if _DECIMAL.fullmatch(word):
        return _decimal(word.replace("_", ""))
    if literal := _INTEGER.fullmatch(word):
        return _integer(literal, _INTEGER_TYPES.get(literal["suffix"], default_type))
    raise ValueError("Not a number (a string that starts like one needs quotes)")


def parse_non_finite(operation: str, word: str) -> Tag:
    """Read the argument of `float(...)` or `double(...)`."""
    kind, digits = (Float, 8) if operation == "float" else (Double, 16)
    if word in _NON_FINITE:
        return kind(_NON_FINITE[word])
    if re.fullmatch(f"0x[0-9a-fA-F]{{{digits}}}", word):
        return floats.from_bits(bytes.fromhex(word[2:]))
    raise ValueError("Expected NaN, Infinity, -Infinity or a NaN's bits")


def format_floating(tag: Tag) -> str:
    """Print a `Float` or `Double` so that it reads back to the same bits."""
    bits = floats.to_bits(tag)
    stored = floats.from_bits(bits)
    if math.isfinite(stored):
        return f"{floats.shortest(stored)}{tag.suffix}"
    operation = "float" if isinstance(tag, Float) else "double"
    name = floats.non_finite_name(stored)
    is_usual = bits == floats.to_bits(parse_non_finite(operation, name))
    return f"{operation}({name if is_usual else '0x' + bits.hex()})"


def _decimal(word: str) -> Tag:
    digits = word.rstrip("fd")
    tag = Float(floats.parse_single(digits)) if word.endswith("f") else Double(digits)
    if math.isinf(tag):
        raise ValueError(_OUT_OF_RANGE)
    return tag


def _integer(literal: re.Match[str], kind: type[Tag]) -> Tag:
    """Decimal literals are signed and the others unsigned, unless the suffix says otherwise."""
    number = literal["number"].replace("_", "")
    if literal["decimal"] and len(number.lstrip("+-")) > _LONGEST_DECIMAL:
        raise ValueError(_OUT_OF_RANGE)
    value = int(number, 0)
    if (literal["signedness"] or ("s" if literal["decimal"] else "u")) == "s":
        if value in kind.range:
            return kind(value)
    elif not number.startswith("-") and value <= kind.mask:
        return kind.from_unsigned(value)
    raise ValueError(_OUT_OF_RANGE)
