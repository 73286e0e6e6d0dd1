"""What a control run must have in common with an agent's: the presses and what came of them."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from tickproof.formats.event_types import EFFECTS
from tickproof.formats.events import Event
from tickproof.formats.spec import BlockOutput, EntityOutput
from tickproof.tasks.run import TaskRun

LONGEST_WAIT = 12_000
"""A control waits no longer than this where nothing happened. It outlasts a dropped item."""
_USUAL_LENGTH = 200_000
_USE = ("pos", "face", "item")
_AIM = ("yaw", "pitch")
_BLOCK_CONTENTS = {"block_change": "to", "inventory_change": "after"}


@dataclass(frozen=True)
class Press:
    """One use of an input."""

    tick: int
    use: dict[str, Any]
    """The arguments of `use`."""
    aim: dict[str, float]
    """The arguments of `operator.aim`, if they are known."""

    def repeats(self, other: Self) -> bool:
        """Whether it is the same press. Of one that no operator made, only the block is known."""
        if other.aim:
            return self == other
        return (self.tick, self.use["pos"]) == (other.tick, other.use["pos"])


@dataclass(frozen=True)
class Outcome:
    """An entity's output, or any change of an output's or an input's block.

    An oracle reads more than the outputs themselves, such as how long a door stayed open.
    """

    tick: int
    name: str
    entity: int
    """The entity's place among those of the run, which unlike its UUID is the same on every lab."""
    contents: Any
    event: Event = field(compare=False)

    @property
    def key(self) -> tuple[int, str, int]:
        """When it happened, and to what."""
        return self.tick, self.name, self.entity


@dataclass(frozen=True)
class History:
    """A run's experiment, in ticks from its start. Those of a restore do not count."""

    presses: list[Press]
    outcomes: list[Outcome]
    ticks: int
    commands: list[tuple[int, Event]]
    """The commands that calls ran, each with its tick. They only help to explain a mismatch."""

    @classmethod
    def read(cls, run: TaskRun, presses: Container[int], *, shorten: bool) -> Self:
        """Read a fixture's run.

        Args:
            run: A run whose experiment is over.
            presses: The `seq` of each use to take.
            shorten: Whether to count no idle stretch as longer than LONGEST_WAIT.
        """
        reader, tick = _OutcomeReader(run), 0
        made, outcomes, commands = [], list[Outcome](), []
        for tick, event in _timed_events(run, shorten=shorten):
            if event.seq in presses:
                made.append(Press(tick, _only(event, _USE), _only(event, _AIM)))
            if event.type == "command" and event.data["origin"] == "call":
                commands.append((tick, event))
            outcomes += reader.outcomes(tick, event)
        # A restart may change the order in which different blocks act within a tick.
        return cls(made, sorted(outcomes, key=lambda outcome: outcome.key), tick, commands)

    @property
    def is_long(self) -> bool:
        """Whether it is so long that a control may run out of time on a sound host."""
        return self.ticks + len(self.presses) > _USUAL_LENGTH

    def first_difference(self, other: Self) -> int | None:
        """Return the place of the first outcome that the two do not share, if there is one."""
        if self.outcomes == other.outcomes:
            return None
        pairs = list(zip(self.outcomes, other.outcomes, strict=False))
        return next((at for at, (ours, theirs) in enumerate(pairs) if ours != theirs), len(pairs))


def _timed_events(run: TaskRun, *, shorten: bool) -> Iterator[tuple[int, Event]]:
    tick, previous = 0, None
    for event in run.events("phase", "block_use", "command", *EFFECTS):
        if previous and previous.phase == "experiment":
            waited = max(event.time - previous.time, 0)
            tick += min(waited, LONGEST_WAIT) if shorten else waited
        if event.phase == "experiment" or event.type == "phase":
            yield tick, event
        previous = event


def _only(event: Event, keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: event.data[key] for key in keys if event.data.get(key) is not None}


class _OutcomeReader:
    def __init__(self, run: TaskRun) -> None:
        inputs, outputs = (run.spec.inputs, run.spec.outputs) if run.spec else ([], [])
        self._blocks = {it.pos: it.name for it in inputs}
        self._blocks |= {it.pos: it.name for it in outputs if isinstance(it, BlockOutput)}
        self._entity_outputs = [it for it in outputs if isinstance(it, EntityOutput)]
        start = run.experiment.keyframe
        loaded = start.data["entities"] if start else []
        self._places = {entity["uuid"]: place for place, entity in enumerate(loaded, 1)}

    def outcomes(self, tick: int, event: Event) -> Iterator[Outcome]:
        data = event.data
        if event.type in _BLOCK_CONTENTS and (name := self._blocks.get(tuple(data.get("pos", ())))):
            yield Outcome(tick, name, 0, data[_BLOCK_CONTENTS[event.type]], event)
        for output in self._entity_outputs:
            if output.matches(event.type, data):
                place = self._places.setdefault(data["uuid"], len(self._places) + 1)
                yield Outcome(tick, output.name, place, data.get("items") or [], event)
