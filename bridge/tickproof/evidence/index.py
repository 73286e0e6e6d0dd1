"""A run's events by `seq`, with where each chain of causes ends. It takes 25 bytes an event."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Literal, Self

from tickproof.errors import BadInput
from tickproof.evidence.checks import Ref
from tickproof.formats.events import Event, decode_event

FOREIGN_ROOTS = frozenset({"command", "block_use", "block_attack", "chat"})
ACTIONS = FOREIGN_ROOTS | {"call", "batch_item"}
"""Events that say what someone did, rather than what the game made of it."""

OriginKind = Literal["call", "foreign", "unattributed"]
_KINDS: tuple[OriginKind, ...] = ("call", "foreign", "unattributed")
_CALL, _FOREIGN, _UNATTRIBUTED = range(3)


@dataclass(frozen=True)
class Origin:
    """Where an event's chain of causes ends."""

    kind: OriginKind
    root: Event
    """The last link in the run: a call, a foreign command or click, or one of unknown cause."""
    action: Event | None
    """What was done: the click or command, or else the call or batch item itself."""

    @property
    def call(self) -> str | None:
        """The id of the call that caused the event."""
        return str(self.root.data["id"]) if self.kind == "call" else None

    def to_json(self) -> dict[str, Any]:
        """Return the origin as `--json` prints it."""
        op = self.root.data.get("op") if self.kind == "call" else None
        return {"origin": self.kind, "call": self.call, "op": op, "root": self.root.seq}


class EventIndex:
    """Finds events in a run's audit files. The events themselves stay on disk."""

    def __init__(self, run_dir: Path) -> None:
        self.first_seq = 0
        self._run_dir = run_dir
        self._files: list[str] = []
        self._file_starts: list[int] = []
        self._offsets = array("q")
        self._roots = array("q")
        self._actions = array("q")
        self._kinds = bytearray()

    def __len__(self) -> int:
        return len(self._offsets)

    def __contains__(self, seq: int) -> bool:
        return 0 <= seq - self.first_seq < len(self._offsets)

    def add(self, event: Event, file: str, offset: int) -> None:
        """Take the next event, whose line begins at `offset` in `file`."""
        seq, cause = event.seq, event.cause
        if not offset:
            self.first_seq = self.first_seq or seq
            self._files.append(file)
            self._file_starts.append(seq)
        root, action = seq, 0
        if event.type == "call":
            kind = _CALL
        elif cause is not None and self.first_seq <= cause < seq:
            parent = cause - self.first_seq
            kind, root, action = self._kinds[parent], self._roots[parent], self._actions[parent]
        else:
            kind = _FOREIGN if cause is None and event.type in FOREIGN_ROOTS else _UNATTRIBUTED
        self._roots.append(root)
        self._actions.append(seq if event.type in ACTIONS else action)
        self._kinds.append(kind)
        self._offsets.append(offset)

    def kind(self, seq: int) -> OriginKind:
        """Say what an event's chain ends at."""
        return _KINDS[self._kinds[seq - self.first_seq]]

    def root(self, seq: int) -> int:
        """Return the last link of an event's chain."""
        return self._roots[seq - self.first_seq]

    def action(self, seq: int) -> int | None:
        """Return the nearest link that is one of ACTIONS."""
        return self._actions[seq - self.first_seq] or None

    def ref(self, seq: int) -> Ref:
        """Return an event's file and line."""
        file = bisect_right(self._file_starts, seq) - 1
        return Ref(self._files[file], seq - self._file_starts[file] + 1, seq)

    def locate(self, seq: int) -> tuple[str, int]:
        """Return an event's file, and the offset of its line."""
        if seq not in self:
            last = self.first_seq + len(self) - 1
            raise BadInput(
                f"Event {seq} is not in the verified part of {self._run_dir}.",
                fix=f"Choose one from {self.first_seq} to {last}." if self else "",
            )
        file = self._files[bisect_right(self._file_starts, seq) - 1]
        return file, self._offsets[seq - self.first_seq]

    def reader(self) -> "EventReader":
        """Open the files, for use in a `with` block."""
        return EventReader(self, self._run_dir)


class EventReader(ExitStack):
    """Reads indexed events, in any order."""

    def __init__(self, index: EventIndex, run_dir: Path) -> None:
        super().__init__()
        self._index = index
        self._run_dir = run_dir
        self._open: dict[str, BinaryIO] = {}

    def __enter__(self) -> Self:
        return self

    def line(self, seq: int) -> bytes:
        """Return an event's exact line, without its LF."""
        name, offset = self._index.locate(seq)
        file = self._open.get(name)
        if file is None:
            file = self._open[name] = self.enter_context((self._run_dir / name).open("rb"))
        file.seek(offset)
        return file.readline()[:-1]

    def event(self, seq: int) -> Event:
        """Return one event."""
        return decode_event(self.line(seq))

    def events(self, seqs: Iterable[int] | None = None) -> Iterator[Event]:
        """Stream the given events, or all."""
        first = self._index.first_seq
        return map(self.event, range(first, first + len(self._index)) if seqs is None else seqs)

    def origin(self, seq: int) -> Origin:
        """Say who caused an event."""
        self._index.locate(seq)
        action = self._index.action(seq)
        return Origin(
            self._index.kind(seq),
            self.event(self._index.root(seq)),
            None if action is None else self.event(action),
        )

    def chain(self, seq: int) -> Iterator[Event]:
        """Stream an event and then its causes, link by link."""
        yield (event := self.event(seq))
        root = self._index.root(seq)
        while event.seq != root and event.cause is not None:
            yield (event := self.event(event.cause))
