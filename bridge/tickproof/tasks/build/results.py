"""What the judge's timeline shows of each case."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, cast

from tickproof.formats.block_states import short
from tickproof.formats.spec import Pos
from tickproof.formats.spec.behaviours import Clock, Delays, Items, Pulse
from tickproof.formats.trial import Trial
from tickproof.tasks.build.cases import Contents, Lamps, Opening, Watch
from tickproof.tasks.build.plan import Plan, PlannedCase
from tickproof.tasks.build.waveforms import WrongRhythm, delay_of, wave_of


@dataclass(frozen=True)
class Mismatch:
    """Where and when a case went wrong."""

    tick: int
    """Of the timeline."""
    pin: str
    pos: Pos
    """In the plot."""
    expected: str
    actual: str


@dataclass(frozen=True)
class CaseResult:
    """One case that was begun. Its ticks are the timeline's."""

    planned: PlannedCase
    start: int
    end: int
    delay: int | None = None
    mismatch: Mismatch | None = None


def results_of(trial: Trial, plan: Plan, done: Mapping[str, Any]) -> Iterator[CaseResult]:
    """Give the cases up to the first that failed. `done` is the timeline's value."""
    start = 0
    for planned in plan.cases:
        if planned.steps.stop > len(done["results"]):
            yield CaseResult(planned, start, done["ticks"], mismatch=_unmet(trial, planned, done))
            return
        end = done["results"][planned.steps[-1]]["tick"]
        result = _finished(trial, CaseResult(planned, start, end), done)
        yield result
        if result.mismatch:
            return
        start = end


def _finished(trial: Trial, result: CaseResult, done: Mapping[str, Any]) -> CaseResult:
    planned, start, end = result.planned, result.start, result.end
    steps = [done["results"][index] for index in planned.steps]
    match planned.case.expected:
        case Lamps():
            return CaseResult(planned, start, end, steps[-1]["reached"] - 1)
        case Opening():
            return CaseResult(planned, start, end, steps[-1]["reached"])
        case Contents(_, items):
            mismatch = _wrong_contents(trial, items, steps[-len(items) :])
            return CaseResult(planned, start, end, mismatch=mismatch)
        case Watch(ticks):
            rhythm = cast("Clock | Pulse | Delays", trial.task.behaviour)
            waves = {lamp: wave_of(done["history"], lamp, start, ticks) for lamp in trial.outputs}
            try:
                return CaseResult(planned, start, end, delay_of(rhythm, waves, ticks))
            except WrongRhythm as wrong:
                place = start + wrong.tick, wrong.lamp, trial.outputs[wrong.lamp]
                mismatch = Mismatch(*place, wrong.expected, wrong.actual)
                return CaseResult(planned, start, end, mismatch=mismatch)


def _wrong_contents(
    trial: Trial, wanted: Mapping[str, Counter[str]], reads: list[dict[str, Any]]
) -> Mismatch | None:
    for (name, expected), read in zip(wanted.items(), reads, strict=True):
        found = Counter[str]()
        for container in read["value"]["containers"]:
            for stack in container["items"]:
                found[stack["id"]] += stack["count"]
        if found != expected:
            pos = cast("Items", trial.task.behaviour).containers[name]
            words = f"to hold {_listed(expected)}", f"held {_listed(found)}"
            return Mismatch(read["tick"], name, pos, *words)
    return None


def _listed(items: Counter[str]) -> str:
    return ", ".join(f"{count} {short(item)}" for item, count in sorted(items.items())) or "nothing"


def _unmet(trial: Trial, planned: PlannedCase, done: Mapping[str, Any]) -> Mismatch:
    if not done["found"]:
        return Mismatch(done["ticks"], "the build", (0, 0, 0), "to be done", "ran out of ticks")
    found = done["found"][0]
    pos, state = trial.in_plot(found["pos"]), short(found["state"])
    match planned.case.expected:
        case Lamps(lit, timeout, hold):
            pin = next(name for name in lit if trial.outputs[name] == pos)
            wanted = "lit" if lit[pin] else "dark"
            words = {"redstone_lamp[lit=true]": "lit", "redstone_lamp[lit=false]": "dark"}
            state = words.get(state, state)
        case Opening(closed, timeout, hold):
            pin, wanted = f"the cell {trial.spelt(pos)}", "closed" if closed else "empty"
        case other:
            raise ValueError(f"{other} has no wait that could be unmet")
    expected = f"to be {wanted} within {timeout} ticks and stay so for {hold}"
    return Mismatch(done["ticks"], pin, pos, expected, f"was {state}")
