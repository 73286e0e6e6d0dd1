"""Seeded choices: a few in every run, and many on request."""

import json
import random

import pytest

ODD_VALUES = [
    *(None, True, 0, -1, 1.5, 2**31, -(2**63) - 1, 10**30, 1e308, 5e-324),
    *("", " ", "NaN", "\0", "é😀", "\ud800", "{", "../x", "x" * 300),
    *([], [None], [[]], [0, 0], [0, 0, 0], ["a", "b", "c"], [{}], {}, {"": {}}),
]
_SPLINTERS = [
    *(b'"', b"\\", b"\\u", b"{", b"}", b"[", b"]", b",", b":", b" ", b"\n", b"\0", b"\xff", b"-"),
    *(b"1e999999999999", b"9" * 5000, b"NaN", b"null", b"[" * 3000, b'{"a":' * 3000),
]


def seeded(quick, long):
    """Give a test `choose`, a random source: `quick` times, or `long` times with `-m slow`."""
    seeds = range(quick + long)
    marked = [pytest.param(n, marks=[pytest.mark.slow] * (n >= quick)) for n in seeds]
    return pytest.mark.parametrize("choose", marked, indirect=True)


def damaged(choose: random.Random, data: bytes) -> bytes:
    """Other bytes than these: one flipped, some dropped, repeated or added, or the end cut off."""
    at = choose.randrange(len(data))
    end = at + choose.randint(1, 40)
    return choose.choice(
        [
            data[:at] + bytes([data[at] ^ 1 << choose.randrange(8)]) + data[at + 1 :],
            data[:at] + data[end:],
            data[:end] + data[at:],
            data[:at] + choose.choice(_SPLINTERS) + data[at:],
            data[:at],
        ]
    )


def misshapen(choose: random.Random, value):
    """A JSON value with one part, at any depth, left out or replaced by something odd."""
    if not (value and isinstance(value, dict | list)) or choose.random() < 0.1:
        return choose.choice(ODD_VALUES)
    changed = value.copy()
    key = choose.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if choose.random() < 0.1:
        del changed[key]
    else:
        changed[key] = misshapen(choose, value[key])
    return changed


def garbled(choose: random.Random, text: bytes) -> bytes:
    """One JSON document, damaged in its bytes or in its shape."""
    if choose.random() < 0.4:
        return damaged(choose, text)
    return json.dumps(misshapen(choose, json.loads(text)), separators=(",", ":")).encode()


def garbled_line(choose: random.Random, data: bytes) -> bytes:
    """JSON Lines with one line garbled."""
    lines = data.split(b"\n")
    at = choose.randrange(len(lines) - 1)
    lines[at] = garbled(choose, lines[at])
    return b"\n".join(lines)
