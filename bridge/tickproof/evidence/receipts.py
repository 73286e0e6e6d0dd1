"""The `receipts` check: the trace and the audit log tell of the same calls."""

from collections.abc import Callable, Iterable

import msgspec

from tickproof.evidence.audit import AuditLog
from tickproof.evidence.calls import Record, TracedCall
from tickproof.evidence.checks import Check, CheckBuilder, counted
from tickproof.evidence.index import EventReader
from tickproof.formats.canonical import BLANKED_TOKEN, canonical_json, hash_bytes, hash_json
from tickproof.formats.events import Event, decode_event
from tickproof.formats.receipt import Receipt
from tickproof.formats.trace import SERVER

_QUICK = msgspec.json.Encoder(order="sorted")


def check_receipts(
    calls: Iterable[TracedCall],
    log: AuditLog,
    name: str,
    covers: Callable[[str], bool],
    *,
    may_close: bool = True,
) -> Check:
    """Check every receipt against the log, and find every logged call in the trace.

    `covers` picks the logged calls to look for, by the name of their token. `may_close` says
    whether those tokens may make the call that closes the run.
    """
    with log.index.reader() as reader:
        ledger = _Ledger(log, reader, name)
        for call in calls:
            if call.request.tool == SERVER:
                ledger.take(call)
        return ledger.conclude(covers, may_close=may_close)


class _Ledger:
    def __init__(self, log: AuditLog, reader: EventReader, name: str) -> None:
        self._log = log
        self._index = log.index
        self._instance = log.opening and log.opening.data.get("instance")
        self._reader = reader
        self._builder = CheckBuilder(name)
        self._matched = bytearray(len(log.index))
        # Hashes, not ids, to bound memory. A collision could only fail a run, never pass one.
        self._ran: set[int] = set()
        self._unreceipted: dict[str, list[Record]] = {}
        self._receipts = 0
        self._blanked = 0

    def take(self, call: TracedCall) -> None:
        request, result = call.request, call.result
        if result and result.receipt:
            self._check(request, result, result.receipt)
        elif result and result.status == "ok":
            self._builder.fail(f"{result.ref} claims a result without a receipt.", result.ref)
        else:
            self._unreceipted.setdefault(request.id, []).append(request)

    def conclude(self, covers: Callable[[str], bool], *, may_close: bool) -> Check:
        first = self._index.first_seq
        logged = self._log.by_type.get("call", ())
        unmatched = (seq for seq in logged if not self._matched[seq - first])
        events = (it for it in self._reader.events(unmatched) if covers(str(it.data.get("token"))))
        lost = sum(self._find_unreceipted(event, may_close=may_close) for event in events)
        reason = f"{counted(self._receipts, 'receipt')} checked; every logged call is traced."
        if lost:
            reason += f" Joined by id and arguments, the reply being lost: {lost:,}."
        if self._blanked:
            reason += f" Joined by hash alone, a token being blanked: {self._blanked:,}."
        return self._builder.check(reason)

    def _check(self, request: Record, result: Record, receipt: Receipt) -> None:
        if receipt.first_seq not in self._index or receipt.last_seq not in self._index:
            note = self._builder.fail if self._log.closing else self._builder.block
            note(f"The receipt at {result.ref} names events that are not in the log.", result.ref)
            return
        line = self._reader.line(receipt.last_seq)
        start, end = self._reader.event(receipt.first_seq), decode_event(line)
        differs = _differing_part(request, result, receipt, start, end)
        if differs is None and receipt.instance != self._instance:
            differs = "server"
        if differs or hash_bytes(line) != receipt.head:
            refs = (result.ref, request.ref, self._index.ref(start.seq), self._index.ref(end.seq))
            self._builder.fail(
                f"Call {request.id} at {result.ref} and the log differ in its {differs or 'head'}.",
                *refs,
            )
        self._receipts += 1
        self._blanked += bool(request.blanked_sha256 or result.blanked_sha256)
        if not self._matched[start.seq - self._index.first_seq]:  # A repeat has the first receipt.
            self._match(start)

    def _match(self, event: Event) -> None:
        self._matched[event.seq - self._index.first_seq] = True
        key = hash(f"{event.data.get('token')} {event.data.get('id')}")
        if key in self._ran:
            ref = self._index.ref(event.seq)
            self._builder.fail(f"Call {event.data.get('id')} ran twice, once at {ref}.", ref)
        self._ran.add(key)

    def _find_unreceipted(self, event: Event, *, may_close: bool) -> bool:
        call_id, op = str(event.data.get("id")), event.data.get("op")
        self._match(event)
        if any(_is_request(request, event) for request in self._unreceipted.get(call_id, ())):
            return True
        # The call that closes a run carries the trace's seal, so it cannot be in the trace.
        if op != "run.close" or not may_close:
            ref = self._index.ref(event.seq)
            self._builder.fail(f"Call {call_id} ({op}) at {ref} is not in the trace.", ref)
        return False


def _differing_part(
    request: Record, result: Record, receipt: Receipt, start: Event, end: Event
) -> str | None:
    if (start.type, end.type) != ("call", "result") or start.seq >= end.seq:
        return "range"
    if not request.id == receipt.call == start.data.get("id") == end.data.get("id"):
        return "id"
    if not _is_request(request, start):
        return "operation or arguments"
    if (receipt.engine, receipt.session) != (end.engine, end.session):
        return "engine or session"
    if (receipt.time, receipt.revision) != (end.time, end.data.get("revision")):
        return "time or revision"
    refusal = result.error if result.status == "error" else None
    if (refusal and refusal.get("code")) != end.data.get("error"):
        return "status"
    if not _has_hash(result, refusal or result.value, end.data.get("result_sha256")):
        return "result"
    return None


def _is_request(request: Record, event: Event) -> bool:
    same_op = request.op == event.data.get("op")
    return same_op and _has_hash(request, request.args, event.data.get("args_sha256"))


def _has_hash(record: Record, payload: object, logged: object) -> bool:
    try:
        # Far quicker than the canonical form, and the same text unless floats or non-ASCII differ.
        if hash_bytes(_QUICK.encode(payload)) == logged:
            return True
    except UnicodeEncodeError:
        pass
    if record.blanked_sha256 and BLANKED_TOKEN in canonical_json(payload):
        return record.blanked_sha256 == logged
    return hash_json(payload) == logged
