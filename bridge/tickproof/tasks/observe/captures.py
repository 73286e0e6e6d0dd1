"""Matching a logger's observations to the outputs that it had to capture."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tickproof.formats.events import Event
from tickproof.tasks.observe.oracles import Oracle, Transient


@dataclass
class Capture:
    """What a logger has of one transient output."""

    transient: Transient
    timely: list[Event] = field(default_factory=list)
    """The probes' observations within its window: those with its contents, if any has them."""
    untimely: Event | None = None
    """The last observation outside its window."""
    handed_in: bool = False
    """Whether a mod's log file tells of it. When that was written is unknown."""
    shown: bool = False
    """Whether its contents were recorded too."""

    @property
    def rests_on_file(self) -> bool:
        """Whether only a mod's log has it."""
        return self.handed_in and not self.timely

    def failure(self) -> str:
        """Say why it does not count as captured."""
        name, opens, write = self.transient.name, self.transient.opens.event, self.untimely
        if write is None:
            return f"The logger missed {name}, which came out at tick {opens.time}."
        if write.time < opens.time:
            return f"The logger saw {name} too early: only before it came out at tick {opens.time}."
        return f"The logger wrote of {name} too late: at tick {write.time}, when it was gone."


def find_captures(oracle: Oracle, writes: Iterable[Event], handed_in: str) -> list[Capture]:
    """Sort `probe_write` events, and the text of a mod's log, by the outputs that they are of."""
    captures = [Capture(transient) for transient in oracle.transients()]
    for write in writes:
        for capture in captures:
            if oracle.concerns(write.data, capture.transient):
                _take(capture, write, oracle)
    log = {"data": handed_in}
    for capture in captures:
        capture.handed_in = bool(handed_in) and oracle.concerns(log, capture.transient)
        if capture.rests_on_file:
            capture.shown = oracle.shows(log, capture.transient)
    return captures


def _take(capture: Capture, write: Event, oracle: Oracle) -> None:
    if not capture.transient.is_open_at(write.time):
        capture.untimely = write
        return
    shows = oracle.shows(write.data, capture.transient)
    if shows and not capture.shown:
        capture.shown, capture.timely = True, []
    if shows == capture.shown:
        capture.timely.append(write)
