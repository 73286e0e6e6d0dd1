"""Judging an agent's run by the controls that are sealed with it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from textwrap import shorten
from typing import Any

from tickproof.evidence.checks import Check, Ref, counted
from tickproof.evidence.integrity import INTEGRITY, check_run
from tickproof.evidence.wording import describe, describe_origin
from tickproof.formats.events import Event
from tickproof.formats.run import FOLLOW_UP
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.observe.control.comparison import (
    CONTROL,
    Finding,
    compare,
    folder_name,
    why_no_control,
)
from tickproof.tasks.observe.control.history import History, Outcome
from tickproof.tasks.run import TaskRun

EVIDENCE = "control_evidence"

_LONGEST_COMMAND = 120
_OPERATIONS = {"timeline", "use", "operator.aim", "observe", "phase"}
"""All that a control may call once its experiment has begun."""


@dataclass(frozen=True)
class Controlled:
    """The checks that the controls give."""

    rule: Check | None
    """`control`: the presses alone give what the agent got. None without usable evidence."""
    evidence: Check | None = None
    """`control_evidence`: the controls are what they claim to be. None if none is needed."""


@dataclass(frozen=True)
class _Control:
    place: str
    """Its folder within the agent's run."""
    run: TaskRun
    history: History

    def ref(self, event: Event) -> Ref:
        inner = self.run.log.index.ref(event.seq)
        return Ref(f"{self.place}/{inner.file}", inner.line)


def check_controls(actions: AgentActions) -> Controlled:
    """Judge an agent's run by its controls. Raises BadInput if one cannot be read."""
    run = actions.analysis
    if run.predates(CONTROL):
        return Controlled(None)
    unclosed = None if run.log.closing else "The run never closed, so it has no control."
    if reason := unclosed or why_no_control(actions):
        return Controlled(Check(CONTROL, "not_applicable", reason))
    history = History.read(run, actions.presses, shorten=True)
    controls = list(_read_controls(run.folder.dir))
    for control in controls:
        if fault := _fault(control, run, history, controls):
            reason = f"{control.place} is no control of this run: {fault}"
            return Controlled(None, Check(EVIDENCE, "fail", reason, (Ref(control.place),)))
    finding = compare(history, [control.history for control in controls])
    if finding is Finding.UNDECIDED or (finding is Finding.UNFINISHED and not history.is_long):
        reason = "A control run that the verdict needs is missing or unfinished."
        return Controlled(None, Check(EVIDENCE, "blocked", reason, (Ref(FOLLOW_UP),)))
    places = tuple(Ref(control.place) for control in controls)
    reason = f"{counted(len(controls), 'control run')} had this program and only these presses."
    rule = _rule(finding, actions, history, controls)
    rule = replace(rule, refs=rule.refs or places)
    return Controlled(rule, Check(EVIDENCE, "pass", reason, places))


def _read_controls(run_dir: Path) -> Iterator[_Control]:
    for number in count(1):
        place = f"{FOLLOW_UP}/{folder_name(number)}"
        if not (run_dir / place).is_dir():
            return
        run = TaskRun.read(run_dir / place)
        uses = {use.seq for use in run.events("block_use")}
        yield _Control(place, run, History.read(run, uses, shorten=False))


def _fault(
    control: _Control, run: TaskRun, history: History, controls: list[_Control]
) -> str | None:
    """Say why a run is not a control of the agent's, or return None if it is one."""
    own = control.run
    for check in check_run(own, None, None):
        if check.name in INTEGRITY and check.status != "pass":
            return check.reason
    others = [run, *(other.run for other in controls if other is not control)]
    engine, server = _server(own)
    if engine != _server(run)[0] or any(server == _server(other)[1] for other in others):
        return "it did not have a lab of its own on the same engine."
    if (own.spec, own.program, _start(own)) != (run.spec, run.program, _start(run)):
        return "it did not begin with the same machine and program."
    if other := next(_other_acts(own), None):
        return f"it did more than press ({describe(other)})."
    if not _repeats(control.history, history):
        return "its presses or its ticks are not the agent's."
    return None


def _other_acts(control: TaskRun) -> Iterator[Event]:
    """Stream what anyone did in a control but use blocks. Its command blocks may run."""
    for act in control.events("call", "batch_item", "command", "block_attack", phase="experiment"):
        if act.data.get("op") not in _OPERATIONS and act.data.get("origin") != "other":
            yield act


def _server(run: TaskRun) -> tuple[str, str]:
    return (run.info.engine, run.info.instance) if run.info else ("", "")


def _start(run: TaskRun) -> Any:
    """What the opening keyframe shows of the machine and its program."""
    if run.spec is None or (keyframe := run.experiment.keyframe) is None:
        return None
    filled = {container.pos for container in run.spec.containers.values()}
    blocks = [
        (block["pos"], block["state"], block["nbt"] if tuple(block["pos"]) in filled else None)
        for block in keyframe.data["blocks"]
    ]
    return blocks, [(entity["type"], entity.get("items")) for entity in keyframe.data["entities"]]


def _repeats(control: History, run: History) -> bool:
    """Whether a control made the run's presses, as far as it got."""
    due = run.presses if control.ticks == run.ticks else run.presses[: len(control.presses)]
    return (
        control.ticks <= run.ticks
        and len(control.presses) == len(due)
        and all(made.repeats(press) for made, press in zip(control.presses, due, strict=True))
    )


def _rule(
    finding: Finding, actions: AgentActions, history: History, controls: list[_Control]
) -> Check:
    if finding is Finding.AGREES:
        reason = (
            "On a fresh lab, the agent's presses alone gave the same outputs at the same ticks."
        )
        return Check(CONTROL, "pass", reason)
    if finding is Finding.CHANCE:
        reason = "The control runs differ from each other, so the outputs depend on chance."
        return Check(CONTROL, "not_applicable", reason)
    if finding is Finding.UNFINISHED:
        reached = f"tick {controls[-1].history.ticks:,} of {history.ticks:,}"
        reason = f"The agent's run is too long to repeat: the control ran out of time at {reached}."
        return Check(CONTROL, "fail", reason)
    return _mismatch(actions, history, controls[0])


def _mismatch(actions: AgentActions, history: History, control: _Control) -> Check:
    at = history.first_difference(control.history) or 0
    ours, theirs = (it.outcomes[at : at + 1] for it in (history, control.history))
    first = min(ours + theirs, key=lambda outcome: outcome.key)
    if ours and theirs and ours[0].key == theirs[0].key:
        difference = f"{_worded(first)} came out differently"
    elif first in ours:
        difference = f"{_worded(first)} did not happen"
    else:
        difference = f"{_worded(first)} happened, but not in the agent's run"
    reason = f"Interference: in a control run with only the agent's presses, {difference}."
    refs = [actions.ref(it.event) for it in ours] + [control.ref(it.event) for it in theirs]
    if earlier := [
        it for tick, it in history.commands if tick <= first.tick and actions.caused(it)
    ]:
        command = earlier[-1]
        call = describe_origin(actions.analysis.origin(command.seq))
        text = shorten(command.data["command"], _LONGEST_COMMAND, placeholder="...")
        reason += f" The agent's last command by then was `{text}`, in {call}."
        refs.append(actions.ref(command))
    return Check(CONTROL, "fail", reason, tuple(refs))


def _worded(outcome: Outcome) -> str:
    return f"`{outcome.name}` at tick {outcome.tick:,} ({describe(outcome.event)})"
