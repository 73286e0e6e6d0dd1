"""What every oracle tells, and the search of a logger's observations."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from tickproof.evidence.checks import Check
from tickproof.formats.events import Event
from tickproof.formats.spec import Pos, Spec
from tickproof.tasks.observe.outputs import Output
from tickproof.tasks.observe.records.parts import Part
from tickproof.tasks.observe.records.stacks import Listing, StackFinder, stacks_of
from tickproof.tasks.observe.scans import Scan
from tickproof.tasks.run import TaskRun

Observation = Mapping[str, Any]
"""What a logger recorded: `data`, and from a probe also `time`, `kind` and `entity`."""

OUTPUT = "output"
"""The `kind` of the observations that a reference logger's answer is made from."""


class Match(Enum):
    """How the records of one tick compare with an output."""

    RIGHT = auto()
    WRONG = auto()
    """They give a value that the game never had, which no other record makes good."""
    LACKING = auto()
    """They give less than it held, or what it held at another time."""
    UNCLEAR = auto()
    UNNAMED = auto()
    """They are unclear, and do not even say what they are of."""
    OTHER = auto()
    """They are of a later output."""


@dataclass(frozen=True)
class Transient:
    """An output that is there for a while only, which a logger must capture meanwhile."""

    name: str
    """For reasons, such as `cart 2`."""
    opens: Output
    closes: Event | None
    """None if it was still there when the log ended."""
    subject: str
    """What a record names it by: a UUID, or the output's name."""

    def holds(self, event: Event) -> bool:
        """Whether an event came while it was there."""
        opens = self.opens.event
        if self.closes and event.seq > self.closes.seq:
            return False
        # Probes hear of a removal just before it is logged.
        return event.seq > opens.seq or (
            opens.type == "entity_removed" and event.time == opens.time
        )

    def is_open_at(self, time: int) -> bool:
        """Whether a tick lies in its window. Both ends count."""
        return self.opens.event.time <= time and (self.closes is None or time <= self.closes.time)


class Oracle(ABC):
    """The truth about one run, read from its audit log and never from an agent."""

    def __init__(self, analysis: TaskRun) -> None:
        self.analysis = analysis

    @abstractmethod
    def check(self) -> Check:
        """Give `outputs`: whether the machine gave all that its program holds, and only that."""

    @abstractmethod
    def answer(self) -> Any:
        """Return the right answer for what the machine gave, in its normal form."""

    def result(self) -> Any:
        """Return what the `result` of a public program is compared with."""
        return self.answer()

    def summary(self) -> Sequence[tuple[Output, str]]:
        """Say in a few words what the machine gave, with the output that completed each part."""
        return ()

    @abstractmethod
    def normal(self, answer: object) -> Any:
        """Spell an answer as `answer` does. Raises ValueError or TickproofError if it is none."""

    @abstractmethod
    def differences(self, answer: object) -> Iterator[str]:
        """Say, in sentences, how an answer is wrong. Its spelling does not matter."""

    @abstractmethod
    def transients(self) -> Sequence[Transient]:
        """List what a logger had to capture, in order."""

    @abstractmethod
    def sees(self, scan: Scan, transient: Transient) -> bool:
        """Whether a probe read this output's own entity or block."""

    @abstractmethod
    def informs(self, scan: Scan, transient: Transient) -> bool:
        """Whether a probe read what a record of this output must hold."""

    @abstractmethod
    def parts(self, observation: Observation) -> list[Part]:
        """Split a probe's observation by the outputs that it names."""

    @abstractmethod
    def match(self, parts: Sequence[Part], transient: Transient, last: Event) -> Match:
        """Compare an output with the parts of one tick's records, of which `last` is the last."""

    @abstractmethod
    def concerns(self, observation: Observation, transient: Transient) -> bool:
        """Whether a text names this output. For a mod's log, and for version 1 of the audit log."""

    @abstractmethod
    def shows(self, observation: Observation, transient: Transient) -> bool:
        """Whether such a text also has the words that the answer needs."""

    @staticmethod
    @abstractmethod
    def answer_from(observations: Sequence[Observation]) -> Any:
        """Make an answer from a reference logger's observations of the kind OUTPUT."""

    @staticmethod
    @abstractmethod
    def answer_form(spec: Spec) -> dict[str, Any]:
        """Return the `answer_form` of the agent's token. It must say nothing of the program."""


class ItemOracle(Oracle, ABC):
    """An oracle whose outputs hold items."""

    @cached_property
    def _loaded(self) -> Listing:
        """All the items of the program."""
        program = self.analysis.program
        holders = (*program.carts, *program.containers.values())
        return stacks_of([item for holder in holders for item in holder.logged()])

    @cached_property
    def _finder(self) -> StackFinder:
        return StackFinder(self._loaded.totals)


def text_of(observation: Observation) -> str:
    """Return an observation's data as text to search: a logger chooses its own layout."""
    data = observation["data"]
    return data if isinstance(data, str) else json.dumps(data)


def mentions(observation: Observation, name: str, pos: Pos | None = None) -> bool:
    """Whether an observation gives a name as a whole word, or else a block's position."""
    text = f"{observation.get('kind', '')} {text_of(observation)}"
    patterns = [re.escape(name)]
    if pos:
        patterns.append(r"[^\d-]{1,8}".join(map(str, pos)))
    return any(re.search(rf"(?<![\w-]){it}(?![\w-])", text, re.IGNORECASE) for it in patterns)


def misshapen(error: Exception) -> str:
    """Say that an answer cannot be read."""
    return f"The answer is not in the form that the task gives: {error}."


def object_form(fields: Mapping[str, object], *required: str) -> dict[str, Any]:
    """Return the form of an object in an answer."""
    return {"types": ["object"], "fields": fields, "required": required}


def list_form(each: object) -> dict[str, Any]:
    """Return the form of a list in an answer."""
    return {"types": ["array"], "each": each}
