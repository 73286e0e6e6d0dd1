"""An answer beside the oracle's, line by line."""

import json
from collections.abc import Iterator

Line = tuple[str, bool]
"""A line of JSON, and whether it holds a value that the other side lacks."""


def lines(value: object, other: object = None) -> list[Line]:
    """Lay a value out as JSON. Given `other`, mark the values that it lacks in the same place."""
    theirs = {place for _, place in _placed(other)}
    return [
        (line, other is not None and place is not None and place not in theirs)
        for line, place in _placed(value)
    ]


def _placed(value: object) -> Iterator[tuple[str, tuple[str, ...] | None]]:
    """Give each line, and for one that holds a value the lines that lead to it."""
    around: list[str] = []
    for line in json.dumps(value, indent=2, sort_keys=True, ensure_ascii=False).split("\n"):
        content = line.strip().removesuffix(",")
        if content.endswith(("{", "[")):
            around.append(content)
            yield line, None
        elif content in {"}", "]"}:
            around.pop()
            yield line, None
        else:
            yield line, (*around, content)
