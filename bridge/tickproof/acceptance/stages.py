"""Judging a folder of evidence, whichever stage it comes from."""

from collections.abc import Callable
from pathlib import Path

from tickproof.acceptance.evaluation.judge import judge_evaluation
from tickproof.acceptance.gate.judge import judge_gate
from tickproof.acceptance.judgement import Judgement
from tickproof.acceptance.series.judge import judge_series
from tickproof.acceptance.suite.judge import judge_suite
from tickproof.evidence.checks import verdict_of
from tickproof.evidence.integrity import INTEGRITY
from tickproof.formats import gate, suite
from tickproof.formats.run import EVALUATION
from tickproof.formats.series import SERIES
from tickproof.formats.trial import TRIAL
from tickproof.tasks.build.findings import findings, measures
from tickproof.tasks.build.grading import grade
from tickproof.tasks.verification import verify

Judge = Callable[[Path, str | None], Judgement]
"""Takes a folder, and the digest that it is expected to have."""


def _judge_run(folder: Path, expect: str | None) -> Judgement:
    run = verify(folder, expect)
    return Judgement(
        folder, "run", run.verdict, run.reason, run.engine, run.digest, details=run.to_json()
    )


def _judge_trial(folder: Path, expect: str | None) -> Judgement:
    run = verify(folder, expect)
    checks = [check for check in run.checks if check.name in INTEGRITY]
    details = run.to_json() | measures(None, None)
    verdict, reason = run.verdict, run.reason
    if verdict_of(checks) == "pass":
        graded = grade(folder)
        checks += graded.checks
        details |= findings(folder, graded)
        verdict, reason = graded.verdict, graded.reason
    details |= {"checks": [check.to_json() for check in checks], "interference": []}
    return Judgement(folder, "run", verdict, reason, run.engine, run.digest, details=details)


_JUDGES: dict[str, Judge] = {
    EVALUATION: judge_evaluation,
    TRIAL: _judge_trial,
    gate.MANIFEST: judge_gate,
    suite.MANIFEST: judge_suite,
    SERIES: judge_series,
}
"""Each stage's judge, by the file that marks its folder."""


def judge(folder: Path, expect: str | None = None) -> Judgement:
    """Recompute the verdict of a run, a trial, an evaluation, a series, a gate or a suite."""
    marked = (each for name, each in _JUDGES.items() if (folder / name).is_file())
    return next(marked, _judge_run)(folder, expect)
