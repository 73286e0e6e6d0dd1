"""Collecting what an agent left behind. It wrote these files, so nothing in them is trusted."""

import os
import stat
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from tickproof.acceptance.evaluation.perform.supervisor import OUTPUTS
from tickproof.acceptance.evaluation.perform.workspace import Workspace
from tickproof.evidence.calls import Record as TraceLine
from tickproof.files import write_atomic
from tickproof.formats.canonical import blank_tokens
from tickproof.formats.evaluation import AGENT, HANDED_IN, KEPT_WORKSPACE, TRANSCRIPT
from tickproof.formats.jsonl import parse_object
from tickproof.formats.trace import SERVER, Record, open_record

_MOST_TRACE_BYTES = 256 << 20
_MOST_FILE_BYTES = 16 << 20
_MOST_WORKSPACE_BYTES = 32 << 20
_MOST_FILES = 200
_MOST_LEVELS = 100
_SHORTEST_SECRET = 8
_DEVICES = {"aux", "com", "con", "lpt", "nul", "prn"}
_CALL_KEYS = ("at", "type", "id", "op", "args", "blanked_sha256")
_RESULT_KEYS = ("at", "type", "id", "status", "receipt", "value", "error", "blanked_sha256")


def traced_calls(workspace: Workspace) -> list[Record]:
    """Return the agent's calls, each followed by its one result, fit to join a run's trace.

    Only their form is checked here. `verify` holds them against the audit log, and finds the calls
    that are missing.
    """
    pairs: list[list[Record]] = []
    waiting: defaultdict[str, list[list[Record]]] = defaultdict(list)
    for record in _records(workspace.trace):
        if record["type"] == "call":
            call = _only(record, _CALL_KEYS) | {"actor": AGENT, "tool": SERVER}
            pairs.append([call, open_record(record["id"])])
            waiting[record["id"]].append(pairs[-1])
        elif record["type"] == "result" and waiting[record["id"]]:
            waiting[record["id"]].pop(0)[1] = _only(record, _RESULT_KEYS)
    return [record for pair in pairs for record in pair]


def keep_files(workspace: Workspace, run_dir: Path, secrets: Sequence[str]) -> None:
    """Copy the agent's output and as much of its workspace as fits, with secrets blanked."""
    for name in (*OUTPUTS, TRANSCRIPT):
        if (content := read_untrusted(workspace.root / name)) is not None:
            write_atomic(run_dir / AGENT / name, blanked(content, secrets))
    room, kept = _MOST_WORKSPACE_BYTES, set[str]()
    for path in _files_in(workspace.dir):
        name = path.relative_to(workspace.dir).as_posix()
        content = read_untrusted(path)
        if content is not None and len(content) <= room and name.casefold() not in kept:
            write_atomic(run_dir / KEPT_WORKSPACE / name, blanked(content, secrets))
            room -= len(content)
            kept.add(name.casefold())
        if len(kept) == _MOST_FILES:
            return


def _records(path: Path) -> Iterator[Record]:
    for line in (read_untrusted(path, _MOST_TRACE_BYTES) or b"").splitlines():
        try:
            record = parse_object(line)
            if msgspec.convert(record, TraceLine).id and _is_within(record, _MOST_LEVELS):
                yield record
        except ValueError:
            continue


def _is_within(value: object, levels: int) -> bool:
    """Whether it is nested no deeper than every later reader can follow."""
    if not isinstance(value, dict | list):
        return True
    children = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_is_within(child, levels - 1) for child in children)


def _only(record: Record, keys: Sequence[str]) -> Record:
    return {key: record[key] for key in keys if key in record}


def _files_in(folder: Path) -> Iterator[Path]:
    """The log that was handed in, then the others whose names are safe on every system."""
    if folder.is_symlink():
        return
    yield folder / HANDED_IN
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(filter(_is_portable, folders))
        yield from (Path(parent, name) for name in sorted(filter(_is_portable, names)))


def _is_portable(name: str) -> bool:
    """Whether a pack can hold a file of this name. Hidden ones are left out too."""
    plain = name.isascii() and all(each.isalnum() or each in "._-+ " for each in name)
    reserved = name.partition(".")[0].lower().rstrip("0123456789") in _DEVICES
    return plain and not reserved and name == name.strip(". ") and len(name) <= 100


def read_untrusted(path: Path, most: int = _MOST_FILE_BYTES) -> bytes | None:
    """The start of a plain file. A link could lead to a secret, and a pipe would never end."""
    try:
        if not stat.S_ISREG(path.lstat().st_mode):
            return None
        with path.open("rb") as file:
            return file.read(most)
    except OSError:
        return None


def blanked(content: bytes, secrets: Sequence[str]) -> bytes:
    """Return the content without these secrets or any token."""
    for secret in secrets:
        if len(secret) >= _SHORTEST_SECRET:
            content = content.replace(os.fsencode(secret), b"[blanked]")
    return blank_tokens(content.decode("latin-1")).encode("latin-1")
