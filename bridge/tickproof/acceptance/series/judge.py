"""The results of a series, recomputed from the evidence of each run."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from tickproof.acceptance.evaluation.judge import judge_evaluation
from tickproof.acceptance.judgement import Judgement
from tickproof.acceptance.series.rates import Outcome, Rate, rates_of
from tickproof.evidence.checks import Check, CheckBuilder, Ref, counted
from tickproof.formats.canonical import hash_json
from tickproof.formats.evaluation import Evaluation, seeds_from
from tickproof.formats.run import EVALUATION
from tickproof.formats.series import SERIES, Plan, Series, SeriesTask, attempt_dir, attempts_at

_OUTCOMES: dict[str, Outcome] = {"PASS": "passed", "AGENT_FAIL": "failed", "DAMAGED": "failed"}
"""By a finished run's class. Any other is unscored."""
_WORST_FIRST = ("fail", "blocked", "pending", "pass")


@dataclass(frozen=True)
class RunResult:
    """One run of a series, or one attempt at it."""

    number: int
    task: SeriesTask
    folder: Path
    kind: str
    """An evaluation's class, or else DAMAGED or NOT_BEGUN."""
    verdict: str
    reason: str
    judgement: Judgement | None = None
    """None if there is no evidence of this run to judge."""
    finished: bool = True
    """False if the same command would make it again."""

    @property
    def outcome(self) -> Outcome:
        """How it counts in a rate."""
        return _OUTCOMES.get(self.kind, "unscored") if self.finished else "unfinished"

    @property
    def score(self) -> float | None:
        """None if the agent had no fair try."""
        return self.judgement.details["score"] if self.judgement else None

    def to_json(self) -> dict[str, Any]:
        """Return its summary as `--json` prints it."""
        task = {key: getattr(self.task, key) for key in ("fixture", "family", "level")}
        own = {key: getattr(self, key) for key in ("verdict", "score", "reason", "outcome")}
        return {"run": self.number, **task, "class": self.kind, **own, "dir": str(self.folder)}


@dataclass(frozen=True)
class SeriesResult:
    """A series as its folder shows it."""

    folder: Path
    plan: Plan
    runs: Sequence[RunResult]
    failed_attempts: Sequence[RunResult]
    """The earlier ones, which were cut short or never reached the agent. They are in no rate."""

    @property
    def rates(self) -> list[Rate]:
        """By family and level. The last is that of all runs."""
        return rates_of((run.task.family, run.task.level, run.outcome) for run in self.runs)

    @property
    def engine(self) -> str:
        """What the runs come from. A mixture is never the real game."""
        engines = {it.engine for it in self._judgements() if it.digest}
        return "+".join(sorted(engines)) or self.plan.engine

    @property
    def driver(self) -> dict[str, str]:
        """The agent's `kind` and `name`. One scripted run makes it all scripted."""
        drivers = [driver for it in self._judgements() if (driver := it.details["driver"])]
        if drivers:
            return dict(min(drivers, key=lambda driver: driver["kind"] != "scripted"))
        if self.plan.scripted:
            return {"kind": "scripted", "name": self.plan.scripted}
        agent = self.plan.agent
        return {"kind": "unknown", "name": agent.model or agent.harness or agent.command or ""}

    @property
    def digest(self) -> str | None:
        """The hash of the plan and of every run's evidence, once all are finished and intact."""
        evidence = [it.digest or it.details["id"] for it in self._judgements()]
        plan = msgspec.json.encode(self.plan).decode()
        whole = all(run.finished and run.judgement for run in self.runs)
        return hash_json([plan, evidence]) if whole else None

    def judgement(self, expect: str | None = None) -> Judgement:
        """Return the whole as `verify` gives it. It passes only if every run does."""
        rates, checks = self.rates, self._checks(expect)
        verdict, reason = worst_of(run.verdict for run in self.runs), _summary(rates[-1])
        for check in reversed(checks):
            if check.status == "fail":
                verdict, reason = "fail", f"{check.reason} {reason}"
        details = {
            "checks": [check.without_refs() for check in checks],
            "driver": self.driver,
            "agent": msgspec.to_builtins(self.plan.agent),
            "rates": [asdict(rate) for rate in rates],
            "runs": [run.to_json() for run in self.runs],
            "failed_attempts": [attempt.to_json() for attempt in self.failed_attempts],
        }
        own = (verdict, reason, self.engine, self.digest)
        return Judgement(self.folder, "series", *own, details=details)

    def _judgements(self) -> list[Judgement]:
        return [run.judgement for run in self.runs if run.judgement]

    def _checks(self, expect: str | None) -> list[Check]:
        intact, finished = CheckBuilder("intact"), CheckBuilder("finished")
        for run in self.runs:
            if run.kind == "DAMAGED":
                intact.fail(f"Run {run.number} is damaged. {run.reason}", Ref(SERIES))
            elif not run.finished:
                finished.block(f"Run {run.number} is not finished.", Ref(SERIES))
        checks = [
            intact.check("Each finished run is there, unchanged, and of this plan."),
            finished.check(f"The plan has {counted(len(self.runs), 'run')}, and none is missing."),
        ]
        if expect is None:
            return checks
        if expect.lower() == self.digest:
            return [Check("digest", "pass", "This is the series that was finished."), *checks]
        return [Check("digest", "fail", "This is not the expected series."), *checks]


def worst_of(verdicts: Iterable[str]) -> str:
    """Return the verdict that decides for several."""
    return min(verdicts, key=_WORST_FIRST.index)


def assess_series(folder: Path) -> SeriesResult:
    """Judge every run of a series from its files alone.

    Raises:
        BadInput: series.json cannot be read.
    """
    folder, runs, failed = folder.absolute(), [], []
    series = Series.read(folder)
    for number in range(1, len(series.seeds) + 1):
        *earlier, counted_run = _attempts(folder, series, number)
        runs.append(counted_run)
        failed += earlier
    return SeriesResult(folder, series.plan, runs, failed)


def judge_series(folder: Path, expect: str | None = None) -> Judgement:
    """Judge a series offline."""
    return assess_series(folder).judgement(expect)


def _attempts(top: Path, series: Series, number: int) -> list[RunResult]:
    """List a run's attempts. The last stands for the run: none counts after one with a score."""
    task, finished = series.plan.task_of(number), series.finished.get(number)
    folders, found = attempts_at(top, number), list[RunResult]()
    if finished:
        folders = [attempt_dir(top, number, it) for it in range(1, finished.attempt + 1)]
    for folder in folders:
        found.append(_attempt(number, task, folder))
        if found[-1].score is not None:
            break
    if not finished and all(attempt.score is None for attempt in found):
        *earlier, last = found or [
            RunResult(number, task, top, "NOT_BEGUN", "blocked", "It was not begun.")
        ]
        return [*earlier, replace(last, finished=False)]
    if problem := _damage(series, found[-1]):
        found[-1] = RunResult(number, task, found[-1].folder, "DAMAGED", "fail", problem)
    return found


def _attempt(number: int, task: SeriesTask, folder: Path) -> RunResult:
    if not (folder / EVALUATION).is_file():
        return RunResult(number, task, folder, "INFRA_ERROR", "blocked", "It has no evidence.")
    it = judge_evaluation(folder, None)
    return RunResult(number, task, folder, it.details["class"], it.verdict, it.reason, it)


def _damage(series: Series, run: RunResult) -> str | None:
    """Say why this is not the evidence that the run ended with, if it is not."""
    finished = series.finished.get(run.number)
    if run.judgement is None:
        return "Its evidence is gone."
    if finished and finished.scored and run.score is None:
        return f"It had a score, and can no longer be judged. {run.reason}"
    if finished and finished.digest != run.judgement.digest:
        return "Its digest is not the one that it finished with."
    if run.score is not None and not _is_planned(series, run.number, Evaluation.read(run.folder)):
        return "It is a run of another agent, task or seed."
    return None


def _is_planned(series: Series, number: int, record: Evaluation) -> bool:
    plan, task = series.plan, series.plan.task_of(number)
    return (
        (record.fixture, record.level, record.limits) == (task.fixture, task.level, plan.limits)
        and (record.agent.model, record.agent.settings) == (plan.agent.model, plan.agent.settings)
        and plan.agent.command in {None, record.agent.command}
        and record.seed in seeds_from(series.seeds[number - 1])
    )


def _summary(total: Rate) -> str:
    said = f"{total.passed} of {counted(total.scored, 'scored run')} passed."
    apart = {"Unscored": total.unscored, "Not finished": total.unfinished}
    return " ".join([said, *(f"{name}: {count}." for name, count in apart.items() if count)])
