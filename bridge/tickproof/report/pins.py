"""A run's named cells, and what its test or its trial expected of them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from tickproof.errors import BadInput
from tickproof.evidence.chain import MALFORMED
from tickproof.formats.expectations import Expectations, Expected, Signal, read_expectations
from tickproof.formats.spec import BlockOutput, Container, Pos, Spec
from tickproof.formats.trial import TRIAL, Trial
from tickproof.tasks.build.grading import Grade, grade
from tickproof.tasks.build.signals import expected_of, signal_of, signals_of
from tickproof.tasks.run import TaskRun


class Miss(NamedTuple):
    """Where and when a test or a case went wrong."""

    time: int
    signal: str
    pos: Pos
    words: str


@dataclass(frozen=True)
class Pins:
    """Every time is a game time, and every position is in the world."""

    signals: Sequence[Signal] = ()
    start: int | None = None
    """When the test began; None if the run is no test, and so has no waveform."""
    expected: Sequence[Expected] = ()
    miss: Miss | None = None
    cases: Sequence[tuple[int, str]] = ()
    """When each case began, and its name."""
    labels: Mapping[str, Pos] = field(default_factory=dict)
    """Other cells that have a name."""
    trial: Trial | None = None

    def cells(self) -> set[Pos]:
        """Return every named cell."""
        return {*self.labels.values(), *(pos for each in self.signals for pos in each.cells)}

    def to_json(self) -> dict[str, Any]:
        """Return what the replay and the waveform show."""
        return {
            "signals": msgspec.to_builtins(self.signals),
            "start": self.start,
            "expected": [msgspec.structs.asdict(each) for each in self.expected],
            "miss": self.miss and self.miss._asdict(),
            "cases": self.cases,
            "labels": list(self.labels.items()),
        }


def read_pins(run: TaskRun) -> Pins:
    """Read a run's pins. A damaged file gives none; the run's checks say what is wrong."""
    with suppress(BadInput, *MALFORMED):
        if (run.folder.dir / TRIAL).exists():
            return _of_trial(grade(run.folder.dir))
        if expectations := read_expectations(run.folder.dir):
            return _of_test(expectations)
        if run.spec:
            return _of_fixture(run.spec)
    return Pins()


def _of_fixture(spec: Spec) -> Pins:
    signals = [Signal(each.name, [each.pos], "input") for each in spec.inputs]
    signals += [Signal(each.name, [each.pos]) for each in spec.output_pins]
    named = (*spec.load, *spec.outputs)
    labels = {it.name: it.pos for it in named if isinstance(it, BlockOutput | Container)}
    return Pins(signals, labels=labels)


def _of_test(test: Expectations) -> Pins:
    miss = None
    if wrong := test.failure:
        words = f"expected {wrong.expected}, but found {wrong.actual}"
        miss = Miss(wrong.time, wrong.signal, wrong.pos, words)
    return Pins(test.signals, test.start, test.expected, miss)


def _of_trial(graded: Grade) -> Pins:
    trial, start = graded.trial, graded.start
    signals = list(signals_of(trial))
    if not graded.results:
        return Pins(signals, trial=trial)
    miss = None
    if wrong := graded.results[-1].mismatch:
        signal = signal_of(trial, wrong.pin)
        words = f"expected {wrong.expected}, but {wrong.actual}"
        miss = Miss(start + wrong.tick, signal, trial.in_world(wrong.pos), words)
    expected = [each for result in graded.results for each in expected_of(trial, result, start)]
    cases = [(start + result.start, result.planned.case.name) for result in graded.results]
    return Pins(signals, start, expected, miss, cases, trial=trial)
