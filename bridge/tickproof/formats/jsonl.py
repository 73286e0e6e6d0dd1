"""JSON Lines as the audit log and the trace use them: exact bytes, perhaps with a torn end."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

_FIRST_LOOK_BACK = 4096


class Line(NamedTuple):
    """One line of a file."""

    number: int
    """Counted from 1."""
    raw: bytes
    """Its exact bytes, without the LF."""
    torn: bool
    """It is the file's last and has no LF: its writer died."""


def read_lines(path: Path) -> Iterator[Line]:
    """Stream a file's lines."""
    with path.open("rb") as file:
        for number, raw in enumerate(file, 1):
            torn = not raw.endswith(b"\n")
            yield Line(number, raw if torn else raw[:-1], torn)


def read_tail(file: BinaryIO) -> tuple[bytes | None, bytes]:
    """Return a file's last whole line, if it has one, and any torn bytes after that."""
    size = file.seek(0, os.SEEK_END)
    window = _FIRST_LOOK_BACK
    while True:
        file.seek(max(0, size - window))
        pieces = file.read().rsplit(b"\n", 2)
        if len(pieces) > 2 or window >= size:
            return (pieces[-2] if len(pieces) > 1 else None), pieces[-1]
        window *= 8


def append(file: int, data: bytes) -> None:
    """Write all of `data` to a descriptor, or raise OSError."""
    written = os.write(file, data)
    while written < len(data):
        written += os.write(file, data[written:])


def parse_object(raw: bytes) -> dict[str, Any]:
    """Parse a JSON object, raising ValueError for anything else."""
    try:
        value = json.loads(raw.decode("utf-8"))
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
    if not isinstance(value, dict):
        raise ValueError("it is not a JSON object")
    return value
