"""The verdict on a build, recomputed from the sealed run that tried it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from pathlib import Path
from typing import Any, Protocol

from tickproof.evidence.analysis import Analysis
from tickproof.evidence.checks import Check, Ref, Status, verdict_of
from tickproof.evidence.integrity import INTEGRITY, check_run
from tickproof.formats import typed
from tickproof.formats.block_states import AIR, block_id, short
from tickproof.formats.build import Build, BuiltBlock
from tickproof.formats.canonical import hash_json
from tickproof.formats.events import Event
from tickproof.formats.receipt import Receipt
from tickproof.formats.spec import Pos
from tickproof.formats.spec.behaviours import Door, Items
from tickproof.formats.trial import TRIAL, Trial
from tickproof.tasks.build import rules
from tickproof.tasks.build.cases import Opening
from tickproof.tasks.build.changes import changed_cells
from tickproof.tasks.build.plan import Plan, plan_of
from tickproof.tasks.build.results import CaseResult, results_of

_NO_PART_OF_THE_PLAN = {"phase", "events", "why"}


class Log(Protocol):
    """The events of a trial: those of its run, or those that a server still has."""

    def events(self, *types: str) -> Iterator[Event]:
        """Stream the events of these types, in order."""


@dataclass(frozen=True)
class Grade:
    """The checks `evidence`, `rules`, `pins`, `cases` and `limits`, as far as they were reached."""

    trial: Trial
    run: Log
    checks: Sequence[Check]
    results: Sequence[CaseResult] = ()
    """The cases up to the first that failed."""
    total: int = 0
    """How many cases there are."""
    ticks: int | None = None
    volume: int | None = None
    start: int = 0
    """The game time at which the cases began."""
    changed: int | None = None
    """For a repair, in how many cells the build differs from the broken machine."""

    @property
    def verdict(self) -> Status:
        """Pass or fail; blocked if the evidence does not show which."""
        return verdict_of(self.checks)

    @property
    def reason(self) -> str:
        """The first reason that decides the verdict."""
        decisive = (check.reason for check in self.checks if check.status != "pass")
        return next(decisive, f"All {self.total} cases pass.")

    @property
    def passed(self) -> int:
        """How many cases passed before the first that failed."""
        return sum(result.mismatch is None for result in self.results)


def grade(run_dir: Path) -> Grade:
    """Judge the run of one trial from its files alone.

    Raises:
        BadInput: The folder holds no run, or its trial.json cannot be read.
    """
    run, trial = Analysis.read(run_dir), typed.read(run_dir / TRIAL, Trial)
    for check in check_run(run, None, None):
        if check.name in INTEGRITY and check.status != "pass":
            return Grade(trial, run, [Check("evidence", "blocked", check.reason, check.refs)])
    standing = check_standing(trial)
    if verdict_of(standing) != "pass":
        return Grade(trial, run, standing)
    plan = plan_of(trial)
    answers = _answers(run, plan)
    if isinstance(answers, Check):
        return Grade(trial, run, [answers])
    return grade_cases(trial, run, *answers)


def grade_cases(trial: Trial, run: Log, done: Mapping[str, Any], receipt: Receipt) -> Grade:
    """Judge a build whose plan was carried out, from the value and receipt of its last call."""
    plan, standing = plan_of(trial), check_standing(trial)
    results, start = list(results_of(trial, plan, done)), receipt.time - done["ticks"]
    graded = Grade(trial, run, standing, results, len(plan.cases), start=start)
    graded = replace(graded, changed=_changed(graded))
    occupied = dict(_occupied(trial, run))
    checks = [_check_motion(graded, occupied), standing[1], _check_cases(graded)]
    if verdict_of(checks) != "pass":
        return replace(graded, checks=checks)
    graded = replace(graded, ticks=_ticks(graded), volume=_volume(trial, occupied))
    return replace(graded, checks=[*checks, _check_limits(graded)])


def check_standing(trial: Trial) -> list[Check]:
    """Give `rules` and `pins` for the build as it stands. Only one that passes both is run."""
    return [
        _first_of("rules", rules.broken_rules(trial), "The build keeps to its plot and blocks."),
        _first_of("pins", rules.wrong_pins(trial), "Every pin is a lever or a lamp."),
    ]


def check_refusal(op: str, code: str, message: str) -> Check:
    """Say what it means that the server refused a call of the plan."""
    if op in {"place", "spawn"}:
        return Check("rules", "fail", f"The build cannot be placed. {message}")
    if code == "bad_argument":  # Only the task decides how long the script is.
        return Check("evidence", "blocked", f"The task's cases cannot be run. {message}")
    return Check("rules", "fail", f"The build cannot be run to its end. {message}")


def _first_of(name: str, problems: Iterator[str], otherwise: str) -> Check:
    problem = next(problems, None)
    return Check(name, "fail" if problem else "pass", problem or otherwise, (Ref(TRIAL),))


def _answers(run: Analysis, plan: Plan) -> tuple[dict[str, Any], Receipt] | Check:
    """The value and receipt of the last timeline, if the run is just the plan in an empty plot."""
    keyframe = run.experiment.keyframe
    if keyframe is None or keyframe.data["blocks"] or keyframe.data["entities"]:
        return Check("evidence", "blocked", "The plot was not empty when the trial began.")
    made = [it for it in run.calls() if it.request.op not in _NO_PART_OF_THE_PLAN]
    for planned, call in zip(plan.calls, made, strict=False):
        if hash_json(planned) != hash_json([call.request.op, call.request.args]):
            break
        if call.result and (error := call.result.error):
            refused = check_refusal(call.request.op, error["code"], error["message"])
            return replace(refused, refs=(call.result.ref,))
        if not (call.result and call.receipt and call.result.status == "ok"):
            break
        if call is made[-1] and len(made) == len(plan.calls):
            return call.result.value, call.receipt
    return Check("evidence", "blocked", "The run's calls are not those that try this build.")


def _occupied(trial: Trial, run: Log) -> Iterator[tuple[tuple[Pos, str], Event]]:
    """Each cell of the plot's surroundings with each block that it held at the end of a tick."""
    for _, changes in groupby(run.events("block_change"), key=lambda event: event.time):
        for event in {tuple(it.data["pos"]): it for it in changes}.values():
            if (name := block_id(event.data["to"])) not in AIR:
                yield (trial.in_plot(event.data["pos"]), name), event


def _check_motion(graded: Grade, occupied: Mapping[tuple[Pos, str], Event]) -> Check:
    """Give `rules` again, now that the build has run."""
    trial = graded.trial
    supplied = {block_id(block.state) for block in trial.task.fixed}
    for (pos, name), event in occupied.items():
        why = rules.why_not_in_plot(trial.task, pos)
        if not why and name not in supplied and not rules.is_allowed(trial.task, name):
            why = "which the task does not allow"
        if why:
            reason = f"The build put {short(name)} at {trial.spelt(pos)}, {why}."
            return Check("rules", "fail", reason, _refs(graded, event))
    for event in graded.run.events("entity_sample", "entity_exit"):
        is_inside = trial.task.holds(trial.in_plot(event.data["pos"]))
        if event.data["type"] != "minecraft:item" and not is_inside:
            reason = f"The build sent {short(event.data['type'])} outside the plot."
            return Check("rules", "fail", reason, _refs(graded, event))
    for event in graded.run.events("not_modelled"):
        place = trial.spelt(trial.in_plot(event.data["pos"]))
        reason = f"The build needs what sim does not model: at {place}, {event.data['what']}."
        return Check("rules", "fail", reason, _refs(graded, event))
    return graded.checks[0]


def _refs(graded: Grade, event: Event) -> tuple[Ref, ...]:
    return (graded.run.log.index.ref(event.seq),) if isinstance(graded.run, Analysis) else ()


def _check_cases(graded: Grade) -> Check:
    last = graded.results[-1]
    if (wrong := last.mismatch) is None:
        return Check("cases", "pass", f"All {graded.total} cases pass.")
    reason = (
        f"Case {len(graded.results)} of {graded.total} ({last.planned.case.name}) fails "
        f"{wrong.tick - last.start} ticks in: {wrong.pin} was expected {wrong.expected}, "
        f"but {wrong.actual}."
    )
    return Check("cases", "fail", reason)


def _ticks(graded: Grade) -> int:
    timed = [it for it in graded.results if it.planned.case.timed and it.planned.clicks]
    if isinstance(items := graded.trial.task.behaviour, Items):
        return _latest_arrival(graded, items, timed)
    # A door's closing and opening count together, and anything else is one group.
    groups: dict[bool, int] = {}
    for result in timed:
        expected = result.planned.case.expected
        group = isinstance(expected, Opening) and expected.closed
        groups[group] = max(groups.get(group, 0), result.delay or 0)
    return sum(groups.values())


def _latest_arrival(graded: Grade, items: Items, timed: Sequence[CaseResult]) -> int:
    cells = {graded.trial.in_world(items.containers[each.to]) for each in items.deliveries}
    events = graded.run.events("inventory_change", "entity_sample")
    arrivals = [
        event.time - graded.start
        for event in events
        if tuple(map(math.floor, event.data.get("pos", ()))) in cells
    ]
    delays = (at - it.start for it in timed for at in arrivals if it.start <= at <= it.end)
    return max(delays, default=0)


def _volume(trial: Trial, occupied: Mapping[tuple[Pos, str], Event]) -> int:
    cells = {pos for pos, _ in occupied} | {
        it.pos for it in trial.build.blocks if it.state not in AIR
    }
    if isinstance(door := trial.task.behaviour, Door):
        cells = cells - set(trial.inputs.values()) | set(door.opening)
    return math.prod(max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True))


def _changed(graded: Grade) -> int | None:
    """Compares the build at rest with its levers off, so that a door left closed is no change."""
    trial = graded.trial
    if not (trial.task.faults and trial.task.start):
        return None
    states = {block.pos: block.state for block in trial.build.blocks}
    for event in takewhile(lambda it: it.time < graded.start, graded.run.events("block_change")):
        states[trial.in_plot(event.data["pos"])] = event.data["to"]
    for block in trial.task.fixed:
        states.pop(block.pos, None)
    data = {block.pos: block.nbt for block in trial.build.blocks}
    blocks = [BuiltBlock(pos, state, data.get(pos)) for pos, state in states.items()]
    return len(changed_cells(trial.task.start, Build(blocks, entities=trial.build.entities)))


def _check_limits(graded: Grade) -> Check:
    task = graded.trial.task
    for name, found, most in (
        ("volume", graded.volume, task.max_volume),
        ("ticks", graded.ticks, task.max_ticks),
    ):
        if most is not None and found is not None and found > most:
            return Check("limits", "fail", f"The build's {name} is {found}, and may be {most}.")
    return Check("limits", "pass", f"Its volume is {graded.volume}, and its ticks {graded.ticks}.")
