"""Judging an agent that had to build or repair a machine."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import msgspec

from tickproof.errors import BadInput
from tickproof.evidence.analysis import Analysis
from tickproof.evidence.checks import Check, Ref
from tickproof.formats.evaluation import Evaluation
from tickproof.formats.run import FOLLOW_UP
from tickproof.formats.spec.build import BuildTask
from tickproof.formats.trial import TRIAL, Trial
from tickproof.tasks.build.changes import repair_score
from tickproof.tasks.build.findings import findings, measures
from tickproof.tasks.build.grading import Grade, grade
from tickproof.tasks.build.taking import handed_in
from tickproof.tasks.judge import Flag, Grading, TaskJudge
from tickproof.tasks.run import TaskRun

TRIAL_RUN = "trial"
"""The judge's run, within the follow-up of an evaluation."""

_TRIAL = Ref(f"{FOLLOW_UP}/{TRIAL_RUN}/{TRIAL}")
_CRASHED = Check("rules", "fail", "The judge's server did not survive running the build.")
_WEIGHTS = {"pins": 0.1, "cases": 0.7, "limits": 0.2}


@dataclass(frozen=True)
class _Limits(Flag):
    worth: float = 1
    """The score of a pass. A repair that changed more than it had to is worth less than 1."""


class BuildJudge(TaskJudge):
    """Three milestones, and one rule: the build keeps to its plot and its blocks."""

    flag_names = tuple(_WEIGHTS)
    pass_reason = "The build passes every hidden case."

    def grade(self, run: TaskRun) -> Grading:
        task, record = run.spec and run.spec.build, Evaluation.read(run.folder.dir)
        if not isinstance(task, BuildTask):
            raise BadInput("The run's spec does not hold its task.")
        folder = run.folder.dir / FOLLOW_UP / TRIAL_RUN
        details = {"level": record.level, "interference": [], **measures(None, None)}
        graded = _blame_the_build(grade(folder)) if (folder / TRIAL).exists() else None
        evidence = _check_trial(graded, handed_in(run, task, record.seed))
        if graded is None or evidence.status != "pass":
            return Grading([], infrastructure=[evidence], details=details)
        checks = {check.name: _placed(check) for check in graded.checks}
        rule = replace(checks["rules"], name="build_rules")
        flags = list(_flags(graded, checks))
        return Grading(flags, [rule], [evidence], details | findings(folder, graded))

    def score(self, flags: Sequence[Flag]) -> float:
        worth = min(flag.worth if isinstance(flag, _Limits) else 1 for flag in flags)
        return worth * sum(_WEIGHTS[flag.name] * flag.progress for flag in flags)


def _blame_the_build(graded: Grade) -> Grade:
    """A trial's server that stops within a call was running nothing but the build."""
    if graded.verdict == "blocked" and isinstance(run := graded.run, Analysis):
        last = deque(run.events("call", "result"), maxlen=1)
        if run.log.digest is None and [event.type for event in last] == ["call"]:
            return replace(graded, checks=[_CRASHED])
    return graded


def _check_trial(graded: Grade | None, wanted: Trial | None) -> Check:
    if graded is None:
        return Check("trial", "blocked", "The build was never tried.", (_TRIAL,))
    # A server that did not survive the build may have been trying it at another position.
    if wanted and graded.checks == [_CRASHED]:
        wanted = msgspec.structs.replace(wanted, origin=graded.trial.origin)
    if graded.trial != wanted:
        reason = "The judge tried something else than what the closing keyframe shows."
        return Check("trial", "fail", reason, (_TRIAL,))
    if graded.verdict == "blocked":
        return Check("trial", "blocked", f"The trial shows nothing. {graded.reason}", (_TRIAL,))
    return Check("trial", "pass", "What stood in the plot was tried on a fresh lab.", (_TRIAL,))


def _placed(check: Check) -> Check:
    """A trial's references are into its own run, so point to that."""
    return replace(check, refs=(_TRIAL,))


def _flags(graded: Grade, checks: dict[str, Check]) -> Iterator[Flag]:
    for name in _WEIGHTS:
        check = checks.get(name) or Check(name, "fail", "The build did not get this far.")
        if name == "limits" and check.status == "pass" and graded.changed is not None:
            worth = repair_score(graded.trial.task, graded.changed)
            yield _Limits(name, check.status, check.reason, check.refs, worth=worth)
        else:
            partly = graded.passed / graded.total if name == "cases" and graded.total else 0
            yield Flag(name, check.status, check.reason, check.refs, partly=round(partly, 3))


JUDGE = BuildJudge
