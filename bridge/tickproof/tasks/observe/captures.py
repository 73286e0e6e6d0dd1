"""Matching what a logger read and recorded to the outputs that it had to capture."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from tickproof.formats.events import Event
from tickproof.tasks.observe.oracles import Match, Oracle, Transient
from tickproof.tasks.observe.records.parts import Part
from tickproof.tasks.observe.scans import Scan


@dataclass
class Capture:
    """What a logger has of one transient output."""

    transient: Transient
    records: list[Event] = field(default_factory=list)
    """The observations that capture it: those with its contents, if any has them."""
    shown: bool = False
    """Whether its contents were recorded too."""
    rejected: Event | None = None
    """An observation of it that does not count."""
    flaw: str = ""
    """What is wrong with that one, if not its time."""
    handed_in: bool = False
    """Whether a mod's log file tells of it. When that was written is unknown."""

    @property
    def timely(self) -> list[Event]:
        """Those of its records that were written while it was there."""
        return [write for write in self.records if self.transient.is_open_at(write.time)]

    @property
    def rests_on_file(self) -> bool:
        """Whether only a mod's log has it."""
        return self.handed_in and not self.records

    def failure(self) -> str:
        """Say why it has no timely record."""
        name, opens = self.transient.name, self.transient.opens.event
        write = self.records[0] if self.records else self.rejected
        if write is None:
            return f"The logger missed {name}, which came out at tick {opens.time}."
        if self.flaw:
            return f"The logger's record of {name}, at tick {write.time}, {self.flaw}."
        if write.time < opens.time:
            return f"The logger saw {name} too early: only before it came out at tick {opens.time}."
        return f"The logger wrote of {name} too late: at tick {write.time}, when it was gone."


def find_captures(oracle: Oracle, writes: Iterable[Event], handed_in: str) -> list[Capture]:
    """Sort `probe_write` events, and the text of a mod's log, by the outputs that they are of."""
    if oracle.analysis.predates("probe_reads"):
        captures = _by_words(oracle, writes)
    else:
        captures = _by_reads(oracle, writes)
    log = {"data": handed_in}
    for capture in captures:
        capture.handed_in = bool(handed_in) and oracle.concerns(log, capture.transient)
        if capture.rests_on_file:
            capture.shown = oracle.shows(log, capture.transient)
    return captures


def _by_words(oracle: Oracle, writes: Iterable[Event]) -> list[Capture]:
    """Version 1 of the log does not say what a probe read."""
    captures = [Capture(transient) for transient in oracle.transients()]
    for write in writes:
        for capture in (it for it in captures if oracle.concerns(write.data, it.transient)):
            if not capture.transient.is_open_at(write.time):
                capture.rejected = write
                continue
            shows = oracle.shows(write.data, capture.transient)
            if shows and not capture.shown:
                capture.shown, capture.records = True, []
            if shows == capture.shown:
                capture.records.append(write)
    return captures


def _by_reads(oracle: Oracle, writes: Iterable[Event]) -> list[Capture]:
    """Judge each loaded probe by itself, so that one that was corrected does not spoil the next."""
    probes: defaultdict[int | None, _Probe] = defaultdict(lambda: _Probe(oracle))
    for write in writes:
        probes[write.cause].records.append((write, oracle.parts(write.data)))
    for event in oracle.analysis.events("probe_scan"):
        if event.cause in probes:
            probes[event.cause].scans.append(Scan.of(event))
    return [
        max(
            (it.capture(transient) for it in probes.values()),
            key=_worth,
            default=Capture(transient),
        )
        for transient in oracle.transients()
    ]


def _worth(capture: Capture) -> tuple[bool, ...]:
    found = (capture.timely, capture.records, capture.flaw, capture.rejected)
    return (capture.shown, *map(bool, found))


@dataclass
class _Probe:
    """All that one probe read and wrote, from its load on."""

    oracle: Oracle
    scans: list[Scan] = field(default_factory=list)
    records: list[tuple[Event, list[Part]]] = field(default_factory=list)

    def capture(self, transient: Transient) -> Capture:
        oracle, reads = self.oracle, self.scans
        looks = (it for it in reads if transient.holds(it.event) and oracle.sees(it, transient))
        look = next(looks, None)
        informed = next((it for it in reads if oracle.informs(it, transient)), None)
        found: defaultdict[Match, list[Event]] = defaultdict(list)
        for match, writes in self._matches(transient, look) if look else ():
            found[match] += writes
        if wrong := found[Match.WRONG] or (not found[Match.RIGHT] and found[Match.LACKING]):
            return Capture(
                transient, rejected=wrong[0], flaw="gives other values than the game had"
            )
        if right := found[Match.RIGHT]:
            if founded := [it for it in right if informed and informed.event.seq < it.seq]:
                return Capture(transient, founded, shown=True)
            return Capture(transient, rejected=right[0], flaw="gives values that it had not read")
        if unclear := found[Match.UNCLEAR] or (not self._names_outputs() and found[Match.UNNAMED]):
            return Capture(transient, unclear)
        return self._missed(transient, looked=look is not None)

    def _matches(self, transient: Transient, look: Scan) -> Iterator[tuple[Match, list[Event]]]:
        """Compare the records that follow a read. Those of one tick may belong together."""
        later = (it for it in self.records if it[0].seq > look.event.seq)
        for _, group in groupby(later, key=lambda it: (it[0].time, transient.holds(it[0]))):
            records = list(group)
            for subject in (transient.subject, None):
                writes = [write for write, parts in records if _about(subject, parts)]
                if writes:
                    parts = [part for _, each in records for part in _about(subject, each)]
                    match = self.oracle.match(parts, transient, writes[-1])
                    # A record that names no output may be of something else, so it is never wrong.
                    yield match if subject or match is Match.RIGHT else Match.UNNAMED, writes

    def _names_outputs(self) -> bool:
        """Whether it names outputs as they come, so that its other records are of other things."""
        first = self.oracle.transients()[0].opens.event
        later = (parts for write, parts in self.records if write.seq > first.seq)
        return any(part.subject for parts in later for part in parts)

    def _missed(self, transient: Transient, *, looked: bool) -> Capture:
        named = [write for write, parts in self.records if _about(transient.subject, parts)]
        if within := next(filter(transient.holds, named), None):
            return Capture(
                transient, rejected=within, flaw="follows no read of it while it was there"
            )
        earlier = [write for write in named if write.seq < transient.opens.event.seq]
        return Capture(transient, rejected=next(reversed(earlier if looked else named), None))


def _about(subject: str | None, parts: list[Part]) -> list[Part]:
    return [part for part in parts if part.subject == subject]
