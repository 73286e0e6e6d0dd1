"""Audit files: finding them, and copying a run's slice out of a lab's log."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from tickproof.files import replacing
from tickproof.formats.jsonl import parse_object

_SEQ = re.compile(rb'\{"v":\d+,"seq":(\d+),')
_FILE_NAME = "audit-{:012d}.jsonl"


def audit_files(folder: Path) -> list[Path]:
    """List a folder's audit files, oldest first."""
    return sorted(folder.glob("*.jsonl"))


def read_audit(folder: Path, first_seq: int = 1) -> Iterator[bytes]:
    """Stream a lab's log, each line with its LF, from the file that holds `first_seq`."""
    files = audit_files(folder)
    earlier = [path for path in files if path.name <= _FILE_NAME.format(first_seq)]
    for path in files[max(0, len(earlier) - 1) :]:
        with path.open("rb") as file:
            yield from file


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
