"""The calls that try a build. The judge makes them, and checks offline that it made just these."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from tickproof.formats import game_data
from tickproof.formats.block_states import block_id, properties
from tickproof.formats.build import Build, BuiltEntity
from tickproof.formats.spec import Pos
from tickproof.formats.spec.behaviours import Door, Items
from tickproof.formats.trial import Trial
from tickproof.tasks.build.cases import Case, Contents, Lamps, Opening, Watch, cases_of

Call = tuple[str, dict[str, Any]]
Step = dict[str, Any]

MARGIN = 2
"""How far around the plot is watched. Nothing gets further without passing through there."""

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
        steps += [*_supplies(trial, case), *(_click(trial, name) for name in flipped)]
        steps += _expectation(trial, case)
        planned.append(PlannedCase(case, range(first, len(steps)), bool(flipped or case.supply)))
    pins = trial.inputs | trial.outputs
    cells = [{"name": name, "pos": trial.in_world(pos)} for name, pos in pins.items()]
    cases: Call = ("timeline", {"steps": steps, "cells": cells})
    return Plan([*_placing(trial), *_preparing(trial), cases], planned)


def watched_box(trial: Trial) -> dict[str, Pos]:
    """Return the plot with its margin, as the arguments of a box."""
    x, y, z = (side + MARGIN - 1 for side in trial.task.size)
    corner, opposite = (-MARGIN, -MARGIN, -MARGIN), (x, y, z)
    return {"corner": trial.in_world(corner), "opposite": trial.in_world(opposite)}


def _placing(trial: Trial) -> Iterator[Call]:
    supplied = {block.pos for block in trial.task.fixed}
    own = [block for block in trial.build.blocks if block.pos not in supplied]
    blocks = [
        {"pos": block.pos, "state": block.state} | ({"nbt": block.nbt} if block.nbt else {})
        for block in (*trial.task.fixed, *own)
    ]
    yield "place", {"blocks": blocks, "origin": trial.origin, "mode": _placement(trial.build)}
    if entities := [*trial.task.entities, *trial.build.entities]:
        yield "spawn", {"entities": [_snbt(trial, entity) for entity in entities]}


def _placement(build: Build) -> str:
    def is_whole(state: str) -> bool:
        given = {each.partition("=")[0].strip() for each in properties(state)}
        return given >= game_data.property_names(block_id(state)) - {"waterlogged"}

    whole = all(is_whole(block.state) for block in build.blocks)
    return build.placement or ("silent" if whole else "paste")


def _snbt(trial: Trial, entity: BuiltEntity) -> str:
    pos = ",".join(f"{float(a + b)}d" for a, b in zip(entity.pos, trial.origin, strict=True))
    # Last, so that they win over any in the data.
    data = entity.nbt.strip().removesuffix("}").rstrip(", ")
    return f'{data}{"," * (data != "{")}id:"{entity.type}",Pos:[{pos}]}}'


def _preparing(trial: Trial) -> Iterator[Call]:
    for name in trial.build.prepare:
        yield "use", {"pos": trial.in_world(trial.inputs[name])}
        yield _UNTIL_REST
    for name, pos in trial.inputs.items():
        is_on = [_condition(trial, pos, ["lever[powered=true]"])]
        yield "timeline", {"steps": [_click(trial, name) | {"when": is_on}]}
    yield _UNTIL_REST


def _click(trial: Trial, name: str) -> Step:
    return {"op": "use", "args": {"pos": trial.in_world(trial.inputs[name])}}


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
