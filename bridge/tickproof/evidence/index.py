"""A run's events by `seq`, with where each chain of causes ends, in about 16 bytes an event."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Literal, Self

import msgspec

from tickproof.errors import BadInput
from tickproof.evidence.checks import Ref
from tickproof.formats.event_types import ACTIONS
from tickproof.formats.events import Event, decode_event

OriginKind = Literal["call", "foreign", "unattributed"]


class _End(msgspec.Struct, frozen=True, gc=False):
    kind: OriginKind
    root: int
    action: int | None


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
        # Most events end their chain as their cause does, so they share its entry.
        self._ends: list[_End] = []

    def __len__(self) -> int:
        return len(self._offsets)

    def __contains__(self, seq: int) -> bool:
        return 0 <= seq - self.first_seq < len(self._offsets)

    def add(self, event: Event, file: str, offset: int) -> OriginKind:
        """Take the next event, whose line begins at `offset` in `file`, and give its `kind`."""
        seq, cause = event.seq, event.cause
        if not offset:
            self.first_seq = self.first_seq or seq
            self._files.append(file)
            self._file_starts.append(seq)
        if cause is not None and self.first_seq <= cause < seq:
            end = self._ends[cause - self.first_seq]
        else:
            foreign = cause is None and event.type in ACTIONS
            end = _End("foreign" if foreign else "unattributed", seq, None)
        if event.type in ACTIONS and not _is_machines_own(event):
            end = _End("call", seq, seq) if event.type == "call" else _End(end.kind, end.root, seq)
        self._ends.append(end)
        self._offsets.append(offset)
        return end.kind

    def kind(self, seq: int) -> OriginKind:
        """Say what an event's chain ends at."""
        return self._ends[seq - self.first_seq].kind

    def root(self, seq: int) -> int:
        """Return the last link of an event's chain."""
        return self._ends[seq - self.first_seq].root

    def action(self, seq: int) -> int | None:
        """Return the nearest link that is one of ACTIONS."""
        return self._ends[seq - self.first_seq].action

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


def _is_machines_own(event: Event) -> bool:
    """Whether a command block ran this command. It then only passes on what powered the block."""
    is_command = event.type == "command" and event.data.get("origin") == "other"
    return is_command and event.cause is not None and event.v > 1
