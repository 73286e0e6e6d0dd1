"""What every oracle tells, and the search of a logger's observations."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tickproof.evidence.checks import Check
from tickproof.formats.events import Event
from tickproof.formats.spec import Pos
from tickproof.tasks.observe.outputs import Output
from tickproof.tasks.run import TaskRun

Observation = Mapping[str, Any]
"""What a logger recorded: `data`, and from a probe also `time`, `kind` and `entity`."""

OUTPUT = "output"
"""The `kind` of the observations that a reference logger's answer is made from."""


@dataclass(frozen=True)
class Transient:
    """An output that is there for a while only, which a logger must capture meanwhile."""

    name: str
    """For reasons, such as `cart 2`."""
    opens: Output
    closes: Event | None
    """None if it was still there when the log ended."""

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
    def concerns(self, observation: Observation, transient: Transient) -> bool:
        """Whether an observation is of this output, whenever it was made."""

    @abstractmethod
    def shows(self, observation: Observation, transient: Transient) -> bool:
        """Whether an observation of this output also holds what the answer needs of it."""

    @staticmethod
    @abstractmethod
    def answer_from(observations: Sequence[Observation]) -> Any:
        """Make an answer from a reference logger's observations of the kind OUTPUT."""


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
