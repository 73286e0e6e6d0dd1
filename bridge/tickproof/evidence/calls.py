"""Reading a run's trace: its chain, and each call with its one result."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

import msgspec

from tickproof.evidence.chain import Chain, Damage
from tickproof.evidence.checks import Check, Ref, counted
from tickproof.formats import trace
from tickproof.formats.canonical import NO_HASH, hash_bytes
from tickproof.formats.jsonl import parse_object, read_lines
from tickproof.formats.receipt import Receipt
from tickproof.formats.run import TRACE


class Record(msgspec.Struct, frozen=True, gc=False):
    """One line of a trace. Its `seq` is its line number; its type decides which fields it has."""

    seq: int
    prev: str
    at: str
    type: str
    id: str = ""
    actor: str = ""
    tool: str = ""
    op: str = ""
    args: Any = None
    status: Literal["ok", "error", "open"] = "open"
    receipt: Receipt | None = None
    value: Any = None
    error: dict[str, str] | None = None
    blanked_sha256: str | None = None
    """Set if a token was blanked. The payload then proves nothing, though the call is joined."""
    version: Any = None
    run: str = ""

    @property
    def ref(self) -> Ref:
        """The record's place."""
        return Ref(TRACE, self.seq)


class TracedCall(msgspec.Struct, frozen=True, gc=False):
    """A traced call."""

    request: Record
    result: Record | None
    """None only in a trace that is not sealed."""

    @property
    def receipt(self) -> Receipt | None:
        """The game's receipt, if one came."""
        return self.result.receipt if self.result else None

    def operations(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Give the operation and its arguments, or those of each item of a batch or a timeline."""
        op, args = self.request.op, self.request.args if isinstance(self.request.args, dict) else {}
        for item in inner_calls(op, args) if op in _ITEM_LISTS else [{"op": op, "args": args}]:
            if isinstance(given := item.get("args") or {}, dict):
                yield str(item["op"]), given


def inner_calls(op: str, args: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the items of a batch or a timeline that name an operation. Other calls have none."""
    items = args.get(_ITEM_LISTS.get(op, ""))
    listed = items if isinstance(items, list) else []
    return [item for item in listed if isinstance(item, dict) and item.get("op")]


_ITEM_LISTS = {"batch": "calls", "timeline": "steps"}
_DECODER = msgspec.json.Decoder(Record)


class TraceReader:
    """One pass over a trace, as far as it is intact."""

    def __init__(self, path: Path) -> None:
        self.run: str | None = None
        self.lines = 0
        self.sealed = False
        self.damage: Damage | None = None
        self._path = path
        self._chain = Chain()
        self._calls = 0

    @property
    def head(self) -> str | None:
        """The hash of the last line read."""
        return self._chain.head

    def calls(self) -> Iterator[TracedCall]:
        """Stream the calls in the order of their results, then any without a result."""
        waiting: dict[str, list[Record]] = {}
        try:
            for record in self._records():
                if record.type == "call":
                    self._calls += 1
                    waiting.setdefault(record.id, []).append(record)
                elif record.type == "result":
                    yield TracedCall(_answered(waiting, record), record)
                elif self.sealed and waiting:
                    ref = next(iter(waiting.values()))[0].ref
                    raise Damage(f"The call at {ref} has no result.", ref)
        except Damage as damage:
            self.damage = damage
        yield from (
            TracedCall(request, None) for requests in waiting.values() for request in requests
        )

    def check(self) -> Check:
        """Give the `trace` check, once the calls have been read."""
        if self.damage:
            return Check("trace", "fail", self.damage.reason, self.damage.refs)
        if not self.lines:
            return Check("trace", "blocked", f"{TRACE} is missing or empty.", (Ref(TRACE),))
        reason = f"{counted(self._calls, 'call')} in {counted(self.lines, 'chained line')}."
        return Check("trace", "pass", reason, (Ref(TRACE),))

    def _records(self) -> Iterator[Record]:
        for number, raw, torn in read_lines(self._path) if self._path.is_file() else ():
            if self.sealed:
                ref = Ref(TRACE, number)
                raise Damage(f"{ref} was added after the trace was sealed.", ref)
            if torn:
                return
            record = _decode(raw, number)
            self._chain.link(TRACE, number, hash_bytes(raw), record.seq, record.prev)
            if number == 1:
                self.run = _run_of(record)
            self.lines, self.sealed = number, record.type == "seal"
            yield record


def _decode(raw: bytes, number: int) -> Record:
    try:
        try:
            return _DECODER.decode(raw)
        except (ValueError, RecursionError):  # as with events: a lone surrogate, or a NaN
            return msgspec.convert(parse_object(raw), Record)
    except ValueError as error:
        ref = Ref(TRACE, number)
        raise Damage(f"{ref} is not a trace record: {error}.", ref) from error


def _run_of(header: Record) -> str:
    ref = Ref(TRACE, 1)
    if (header.type, header.seq, header.prev) != ("header", 1, NO_HASH):
        raise Damage(f"{ref} is not the header of a trace.", ref)
    if header.version != trace.VERSION:
        known = f"only {trace.VERSION} is known"
        raise Damage(f"{ref} has format version {header.version!r}, and {known}.", ref)
    return header.run


def _answered(waiting: dict[str, list[Record]], result: Record) -> Record:
    requests = waiting.get(result.id)
    if not requests:
        raise Damage(
            f"{result.ref} is the result of no call: it or its call was changed.", result.ref
        )
    if len(requests) == 1:
        del waiting[result.id]
    return requests.pop(0)
