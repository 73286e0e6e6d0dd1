"""One pass over a run's audit log: its chain, its signatures and an index of its events."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from tickproof.evidence.chain import MALFORMED, Chain, Damage
from tickproof.evidence.checks import Check, Ref, counted
from tickproof.evidence.index import EventIndex, OriginKind
from tickproof.evidence.signatures import Sessions
from tickproof.formats.canonical import hash_bytes
from tickproof.formats.event_types import EVENT_TYPES, SIGNED_TYPES
from tickproof.formats.events import Event, decode_event
from tickproof.formats.run import AUDIT, RunFolder

Observer = Callable[[Event, OriginKind], None]

_NOTABLE_TYPES = SIGNED_TYPES | {"hook_error"}
_LF = ord("\n")
_BUFFER_BYTES = 1 << 18


class AuditLog:
    """A run's audit log, as far as it is intact."""

    def __init__(self, folder: RunFolder) -> None:
        self.index = EventIndex(folder.dir)
        self.by_type: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))
        """The `seq` of every event, by its type."""
        self.opening: Event | None = None
        self.closing: Event | None = None
        self.damage: Damage | None = None
        self._folder = folder
        self._chain = Chain()
        self._sessions = Sessions()

    @property
    def digest(self) -> str | None:
        """The hash of the closing line, if the log is whole."""
        return self._chain.head if self.closing and not self.damage else None

    @property
    def is_readable(self) -> bool:
        """Whether it has events and no damage."""
        return bool(self.index) and not self.damage

    @property
    def last(self) -> Ref:
        """The last intact line."""
        return (
            self.index.ref(self.index.first_seq + len(self.index) - 1) if self.index else Ref(AUDIT)
        )

    def scan(self, observe: Observer) -> None:
        """Read the log up to any damage, showing each event to `observe` once it is indexed."""
        try:
            for path in self._folder.audit_files():
                self._scan_file(path, observe)
        except Damage as damage:
            self.damage = damage

    def checks(self) -> Iterator[Check]:
        """Give `chain`, and `signatures` if the chain holds."""
        if self.damage:
            yield Check("chain", "fail", self.damage.reason, self.damage.refs)
        elif not self.index:
            yield Check("chain", "blocked", f"The run has no events under {AUDIT}/.", (self.last,))
        else:
            yield self._check_types()
            yield self._sessions.check(closed=self.closing is not None, last=self.last)

    def _check_types(self) -> Check:
        if unknown := [name for name in self.by_type if name not in EVENT_TYPES]:
            ref = self.index.ref(self.by_type[unknown[0]][0])
            reason = (
                f"{ref} is an event of the unknown type {unknown[0]!r}. "
                "Verify this run with the version of Tickproof that wrote it, or a later one."
            )
            return Check("chain", "blocked", reason, (ref,))
        reason = f"{counted(len(self.index), 'event')}, each holding the hash of the last."
        return Check("chain", "pass", reason, (self.index.ref(self.index.first_seq), self.last))

    def _scan_file(self, path: Path, observe: Observer) -> None:
        name, offset, number = f"{AUDIT}/{path.name}", 0, 0
        link, add, by_type, sessions = (
            self._chain.link,
            self.index.add,
            self.by_type,
            self._sessions,
        )
        try:
            with path.open("rb", _BUFFER_BYTES) as file:
                for number, line in enumerate(file, 1):
                    if self.closing:
                        ref = Ref(name, number)
                        raise Damage(f"{ref} was added after the run closed.", ref)
                    if line[-1] != _LF:
                        sessions.torn(line)
                        return
                    event = decode_event(line)
                    link(name, number, hash_bytes(line[:-1]), event.seq, event.prev)
                    if event.type in _NOTABLE_TYPES or event.session != sessions.session:
                        self._take_notable(event, line[:-1], Ref(name, number, event.seq))
                    by_type[event.type].append(event.seq)
                    observe(event, add(event, name, offset))
                    offset += len(line)
        except (*MALFORMED, OSError) as error:
            ref = Ref(name, number or None)
            detail = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise Damage(f"{ref} is not an audit event: {detail}.", ref) from error

    def _take_notable(self, event: Event, raw: bytes, ref: Ref) -> None:
        if event.type in SIGNED_TYPES or self.opening is None:
            self._take_signed(event, raw, ref)
        elif event.session != self._sessions.session:
            self._sessions.stray(ref)
        else:
            self._sessions.hook_error(event, ref)

    def _take_signed(self, event: Event, raw: bytes, ref: Ref) -> None:
        if self.opening is None:
            if event.type != "phase" or event.data.get("opens") is not True or event.seq < 1:
                raise Damage(f"{ref} is not the event that opens a run: it is missing.", ref)
            self.opening = event
        self._sessions.signed(event, raw, ref, self.last)
        if event.type == "phase" and event.data["to"] == "end":
            self.closing = event
