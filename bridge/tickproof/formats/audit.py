"""Audit files: finding them, and copying a run's slice out of a lab's log."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

from tickproof.files import replacing
from tickproof.formats.jsonl import parse_object

_SEQ = re.compile(rb'\{"v":\d+,"seq":(\d+),')
_FILE_NAME = "audit-{:012d}.jsonl"


def audit_files(folder: Path) -> list[Path]:
    """List a folder's audit files, oldest first."""
    return sorted(folder.glob("*.jsonl"))


def read_audit(folder: Path, first_seq: int = 1) -> Iterator[bytes]:
    """Stream a lab's log, each line with its LF, from the event `first_seq` or just before it."""
    spent = set(files_before(folder, first_seq))
    for index, path in enumerate(path for path in audit_files(folder) if path not in spent):
        with path.open("rb") as file:
            if index == 0:
                _seek(file, first_seq)
            yield from file


def files_before(folder: Path, seq: int) -> list[Path]:
    """List the audit files that end before the event `seq`. The latest file is never one."""
    return [path for path in audit_files(folder) if path.name <= _FILE_NAME.format(seq)][:-1]


def _seek(file: BinaryIO, seq: int) -> None:
    """Go to the line of `seq` by a binary search. A damaged line leads to an earlier one."""

    def go_to_line(offset: int) -> None:
        file.seek(offset)
        if offset:
            file.readline()

    def is_reached(offset: int) -> bool:
        go_to_line(offset)
        found = _SEQ.match(file.readline())
        return found is None or int(found[1]) >= seq

    go_to_line(bisect_left(range(file.seek(0, os.SEEK_END)), True, key=is_reached))


def write_slice(lines: Iterable[bytes], run: str, folder: Path) -> None:
    """Write a run's lines to `folder`, one file a session, in place of any earlier copy.

    The slice reaches from the event that opens the run to the one that closes it, or to the last
    line if there is none. Each line ends with its LF, unless a crash cut it short.
    """
    for name, session in groupby(_name_files(_slice(lines, run)), key=lambda pair: pair[0]):
        with replacing(folder / name) as file:
            file.writelines(line for _, line in session)


def _slice(lines: Iterable[bytes], run: str) -> Iterator[bytes]:
    inside = False
    for line in lines:
        phase = _data_of(line, "phase")
        ours = phase.get("run") == run
        inside = inside or (ours and phase.get("opens") is True)
        if inside:
            yield line
            if ours and phase.get("to") == "end":
                return


def _name_files(lines: Iterable[bytes]) -> Iterator[tuple[str, bytes]]:
    name = ""
    for line in lines:
        starts_file = not name or _data_of(line, "session_start")
        if starts_file and (seq := _SEQ.match(line)):
            name = _FILE_NAME.format(int(seq[1]))
        yield name, line


def _data_of(line: bytes, event_type: str) -> dict[str, Any]:
    """Return a line's `data` if it is a complete event of this type, or else an empty dict."""
    if b'"type":"%b"' % event_type.encode() not in line or not line.endswith(b"\n"):
        return {}
    try:
        event = parse_object(line)
    except ValueError:
        return {}  # Damage is copied as it is, so that the verifier can report it.
    data = event.get("data")
    return data if event.get("type") == event_type and isinstance(data, dict) else {}
