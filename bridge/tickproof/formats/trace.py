"""The call trace: what the bridge asked for and what came back, in one hash-chained file."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec

from tickproof.errors import BadInput
from tickproof.formats.canonical import NO_HASH, blank_tokens, hash_bytes, hash_json
from tickproof.formats.jsonl import append, parse_object, read_lines, read_tail
from tickproof.formats.locks import LockedFile
from tickproof.formats.receipt import Receipt

VERSION = 1
SERVER = "server"
"""The `tool` of a call that goes to the game. Only such calls have receipts."""

Record = dict[str, Any]

_COMPACT = json.JSONEncoder(separators=(",", ":"))


class TraceSealed(BadInput):
    """The trace's run is closed, or is being closed."""


class TraceSeal(NamedTuple):
    """The length and last hash of a trace, which together identify it."""

    lines: int
    head: str
    """The SHA-256 of the last line."""


def call_record(
    call_id: str, op: str, args: Mapping[str, Any] | None, *, actor: str, tool: str = SERVER
) -> Record:
    """Describe a call, with its arguments exactly as they will be sent."""
    return {
        "type": "call",
        "actor": actor,
        "id": call_id,
        "tool": tool,
        "op": op,
        "args": args or {},
    }


def result_record(
    call_id: str,
    *,
    receipt: Receipt | None = None,
    value: object = None,
    error: tuple[str, str] | None = None,
) -> Record:
    """Describe a call's value, or with `error` the code and message that it was refused with."""
    record: Record = {
        "type": "result",
        "id": call_id,
        "status": "error" if error else "ok",
        "receipt": receipt.to_json() if receipt else None,
    }
    if error:
        record["error"] = {"code": error[0], "message": error[1]}
    else:
        record["value"] = value
    return record


def open_record(call_id: str) -> Record:
    """Describe the result of a call whose outcome is unknown."""
    return {"type": "result", "id": call_id, "status": "open", "receipt": None}


class _Tail(msgspec.Struct, frozen=True):
    """The end of the file, as this process last saw it."""

    size: int = 0
    seq: int = 0
    head: str = NO_HASH
    sealed: bool = False


class Trace:
    """An append-only trace, which any number of threads and processes may write at once.

    Each append opens the file for itself, so there is nothing to close, and its lock keeps threads
    apart too.
    """

    def __init__(self, path: Path) -> None:
        """Refer to an existing trace."""
        self.path = path
        self._name = str(path)
        self._end = _Tail(size=-1)

    @classmethod
    def create(cls, path: Path, run: str) -> Self:
        """Begin the trace of a run."""
        header = {"type": "header", "version": VERSION, "run": run}
        with path.open("xb") as file:
            _write(file.fileno(), _Tail(), [header])
        return cls(path)

    def call(
        self,
        call_id: str,
        op: str,
        args: Mapping[str, Any] | None,
        *,
        actor: str,
        tool: str = SERVER,
    ) -> None:
        """Record a call. Send it only after this has returned."""
        self.append([call_record(call_id, op, args, actor=actor, tool=tool)])

    def result(
        self,
        call_id: str,
        *,
        receipt: Receipt | None = None,
        value: object = None,
        error: tuple[str, str] | None = None,
    ) -> None:
        """Record the one result of a call."""
        self.append([result_record(call_id, receipt=receipt, value=value, error=error)])

    def phase(self, name: str, *, actor: str) -> None:
        """Record that a harness has moved on: prepare, restore, agent or audit."""
        self.append([{"type": "phase", "actor": actor, "phase": name}])

    def mark(self, label: str, *, actor: str) -> None:
        """Record a note. It never counts as a call."""
        self.append([{"type": "mark", "actor": actor, "label": label}])

    def append(self, records: Iterable[Record]) -> None:
        """Append records under one lock. Raises TraceSealed if the trace is sealed."""
        with LockedFile(self._name, self._name, create=False) as file:
            end = self._end_of(file)
            if end.sealed:
                raise TraceSealed(
                    f"The run of {self.path} is closed.", fix="Open a new run to record more calls."
                )
            self._end = _write(file, end, records)

    def seal(self) -> TraceSeal:
        """End the trace. Waiting calls get an open result. Sealing again changes nothing."""
        with LockedFile(self._name, self._name, create=False) as file:
            end = self._end_of(file)
            if not end.sealed:
                results = map(open_record, _unanswered(self.path))
                end = _write(file, end, [*results, {"type": "seal"}])
            return TraceSeal(end.seq, end.head)

    def _end_of(self, file: int) -> _Tail:
        """Find the end of the chain. It is read again only if someone else has appended."""
        return self._end if os.lseek(file, 0, os.SEEK_END) == self._end.size else self._scan(file)

    def _scan(self, file: int) -> _Tail:
        with open(file, "rb", closefd=False) as reader:
            last, torn = read_tail(reader)
            size = reader.tell() - len(torn)
        try:
            record = parse_object(last or b"")
            end = _Tail(size, int(record["seq"]), hash_bytes(last or b""), record["type"] == "seal")
        except (ValueError, KeyError, TypeError) as error:
            raise BadInput(
                f"The last line of {self.path} is not a trace record.",
                fix="The run is damaged. Bring the lab down, and start a new run.",
            ) from error
        if torn and not end.sealed:
            # Its writer died. A torn call was never sent, and a torn result leaves its call open.
            os.ftruncate(file, size)
            end = _write(
                file, end, [{"type": "torn", "bytes": len(torn), "sha256": hash_bytes(torn)}]
            )
        return end


def _write(file: int, end: _Tail, records: Iterable[Record]) -> _Tail:
    at = datetime.now(UTC).isoformat(timespec="microseconds")
    seq, head, sealed = end.seq, end.head, end.sealed
    lines = []
    for record in records:
        seq += 1
        line = _encode({"seq": seq, "prev": head, "at": at, **record})
        head, sealed = hash_bytes(line), record["type"] == "seal"
        lines.append(line)
    data = b"\n".join([*lines, b""])
    append(file, data)
    return _Tail(end.size + len(data), seq, head, sealed)


def _encode(record: Record) -> bytes:
    text = _COMPACT.encode(record)
    if blank_tokens(text) != text:
        # The audit log hashed the original, so only its hash can still join the two.
        original = hash_json(payload_of(record))
        text = blank_tokens(_COMPACT.encode({**record, "blanked_sha256": original}))
    return text.encode("ascii")


def payload_of(record: Mapping[str, Any]) -> object:
    """Return the part of a call or result record that the audit log holds the hash of."""
    return record.get("args", record.get("error", record.get("value")))


def _unanswered(path: Path) -> list[str]:
    waiting: Counter[str] = Counter()
    for line in read_lines(path):
        try:
            record = parse_object(line.raw)
        except ValueError:
            continue  # Damage must not keep a run from closing; the verifier names it.
        call_id = str(record.get("id"))
        waiting[call_id] += {"call": 1, "result": -1}.get(str(record.get("type")), 0)
        if not waiting[call_id]:
            del waiting[call_id]
    return list(waiting.elements())
