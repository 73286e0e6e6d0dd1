"""The calls that try a build. The judge makes them, and checks offline that it made just these."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from tickproof.formats import game_data
from tickproof.formats.placing import Call, placing
from tickproof.formats.spec import Pos
from tickproof.formats.spec.behaviours import Door, Items
from tickproof.formats.trial import Trial
from tickproof.tasks.build.cases import Case, Contents, Lamps, Opening, Watch, cases_of

Step = dict[str, Any]

_UNTIL_REST: Call = ("step", {"ticks": 400, "until": "rest"})


@dataclass(frozen=True)
class PlannedCase:
    """A case, and the steps of the timeline that belong to it."""

    case: Case
    steps: range
    clicks: bool


@dataclass(frozen=True)
class Plan:
    """The last call is the timeline that runs the cases."""

    calls: list[Call]
    cases: list[PlannedCase]


def plan_of(trial: Trial) -> Plan:
    """Return the plan for a build that has all its pins."""
    steps: list[Step] = []
    planned, levers = [], dict.fromkeys(trial.inputs, False)
    for case in cases_of(trial.task, trial.seed):
        flipped = [name for name, on in case.levers.items() if levers[name] != on]
        levers |= case.levers
        first = len(steps)
        steps += [*_supplies(trial, case), *(_click(trial, it, on=levers[it]) for it in flipped)]
        steps += _expectation(trial, case)
        planned.append(PlannedCase(case, range(first, len(steps)), bool(flipped or case.supply)))
    pins = trial.inputs | trial.outputs
    cells = [{"name": name, "pos": trial.in_world(pos)} for name, pos in pins.items()]
    cases: Call = ("timeline", {"steps": steps, "cells": cells})
    return Plan(
        [*placing(trial.task, trial.build, trial.origin), *_preparing(trial), cases], planned
    )


def _preparing(trial: Trial) -> Iterator[Call]:
    for name in trial.build.prepare:
        yield "use", {"pos": trial.in_world(trial.inputs[name])}
        yield _UNTIL_REST
    yield from switching_off(map(trial.in_world, trial.inputs.values()))


def switching_off(levers: Iterable[Pos]) -> Iterator[Call]:
    """Give the calls that click each of these levers if it is on, and then wait for rest."""
    for pos in levers:
        is_on = [{"pos": pos, "is": ["lever[powered=true]"]}]
        yield "timeline", {"steps": [{"op": "use", "args": {"pos": pos}, "when": is_on}]}
    yield _UNTIL_REST


def _click(trial: Trial, name: str, *, on: bool) -> Step:
    label = f"switching {name} {'on' if on else 'off'}"
    return {"op": "use", "args": {"pos": trial.in_world(trial.inputs[name])}, "label": label}


def _condition(trial: Trial, pos: Pos, states: Sequence[str]) -> dict[str, Any]:
    return {"pos": trial.in_world(pos), "is": states}


def _supplies(trial: Trial, case: Case) -> Iterator[Step]:
    for name, (item, count) in case.supply.items():
        place = " ".join(map(str, trial.in_world(_containers(trial)[name])))
        limit = game_data.stack_sizes().get(item, 1)
        for slot, start in enumerate(range(0, count, limit)):
            stack = f"{item} {min(limit, count - start)}"
            command = f"item replace block {place} container.{slot} with {stack}"
            yield {"op": "cmd", "args": {"command": command}}


def _containers(trial: Trial) -> Mapping[str, Pos]:
    return cast("Items", trial.task.behaviour).containers


def _expectation(trial: Trial, case: Case) -> list[Step]:
    match case.expected:
        case Watch(ticks):
            return [{"after": ticks}]
        case Contents(ticks, items):
            cells = (trial.in_world(_containers(trial)[name]) for name in items)
            reads = ({"op": "containers", "args": {"corner": it, "opposite": it}} for it in cells)
            return [{"after": ticks}, *reads]
        case Lamps(lit, timeout, hold):
            # An output is off unless a lit lamp is in its cell: a piston may have moved the lamp.
            until = [
                _condition(trial, trial.outputs[name], ["redstone_lamp[lit=true]"])
                | {"not": not on}
                for name, on in lit.items()
            ]
        case Opening(closed, timeout, hold):
            door = cast("Door", trial.task.behaviour)
            shut = [_condition(trial, pos, door.blocks) for pos in door.closed or door.opening]
            until = shut if closed else [_condition(trial, pos, ["air"]) for pos in door.opening]
    # The world is first read after one tick, so a delay of `timeout` shows one tick later.
    return [{"until": until, "within": timeout + 1, "hold": hold}]
