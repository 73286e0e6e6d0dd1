"""A suite's verdict, recomputed from its bundle."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from tickproof.acceptance.bundle import gist
from tickproof.acceptance.integrity import check_digest
from tickproof.acceptance.judgement import Judgement
from tickproof.acceptance.suite.judge import builds, coverage, negatives
from tickproof.acceptance.suite.judge.checks import CHECKS
from tickproof.acceptance.suite.judge.round_bundle import RoundBundle
from tickproof.evidence.checks import Check, conclude
from tickproof.evidence.rules import Missing, Rule, Unmet, apply
from tickproof.formats.bundle import ERROR
from tickproof.formats.suite import SuiteManifest


@dataclass(frozen=True, kw_only=True)
class RoundResult(Check):
    """A round with its checks. A negative control passes if the check `caught_by` fails."""

    dir: str = ""
    checks: list[Check] = field(default_factory=list)
    caught_by: str | None = None


@dataclass(frozen=True)
class _Demands:
    """What the suite of one kind of task must show."""

    rules: Sequence[Rule[RoundBundle]]
    checks: Sequence[Rule[RoundBundle]]
    caught_by: Mapping[str, str]
    require_caught: Callable[[str, RoundBundle, Mapping[str, Check]], str]


_DEMANDS = {
    "observe": _Demands(coverage.RULES, CHECKS, negatives.CAUGHT_BY, negatives.require_caught),
    "build": _Demands(builds.RULES, builds.CHECKS, builds.CAUGHT_BY, builds.require_caught),
}


def judge_suite(folder: Path, expect: str | None = None) -> Judgement:
    """Judge a suite offline."""
    suite, manifest = RoundBundle(folder), None
    with suppress(Missing, Unmet):  # The rule `finished` reports it.
        manifest = suite.manifest
    demands = _DEMANDS[manifest.kind if manifest else "observe"]
    checks = [apply(rule, suite) for rule in demands.rules]
    if expect is not None:
        checks.insert(0, check_digest(suite, expect))
    runs = list(_runs(suite, manifest, demands)) if manifest else []
    controls = [_negative(suite, name, demands) for name in demands.caught_by] if manifest else []
    caught = sum(each.status == "pass" for each in controls)
    passed = f"{len(runs)} runs pass, and {caught} negatives are caught by their named checks."
    verdict, reason = conclude([*checks, *runs, *controls], passed)
    failed = list(_failed_attempts(suite, manifest)) if manifest else []
    details = {
        "checks": [it.without_refs() for it in checks],
        "runs": [it.without_refs() for it in runs],
        "negatives": [it.without_refs() for it in controls],
        "failed_attempts": failed,
    }
    cites = manifest.cites if manifest else None
    return Judgement(folder, "suite", verdict, reason, suite.engine(), suite.digest, cites, details)


def _runs(suite: RoundBundle, manifest: SuiteManifest, demands: _Demands) -> Iterator[RoundResult]:
    for job, names in manifest.jobs.items():
        for name in names:
            try:
                bundle = coverage.finished_attempt(suite, job).within(name)
            except (Missing, Unmet) as gap:
                yield RoundResult(name, "blocked", str(gap))
                continue
            checks = [apply(check, bundle) for check in demands.checks]
            status, reason = conclude(checks, "Every check that applies passes.")
            yield RoundResult(name, status, reason, dir=bundle.full_name(""), checks=checks)


def _negative(suite: RoundBundle, name: str, demands: _Demands) -> RoundResult:
    result = RoundResult(name, "blocked", "", caught_by=demands.caught_by[name])
    try:
        bundle = coverage.finished_attempt(suite, negatives.JOB).within(name)
    except (Missing, Unmet) as gap:
        return replace(result, reason=str(gap))
    checks = [apply(check, bundle) for check in demands.checks] if bundle.names() else []

    def caught(subject: RoundBundle) -> str:
        return demands.require_caught(name, subject, {each.name: each for each in checks})

    found, folder = apply(caught, bundle), bundle.full_name("")
    return replace(result, status=found.status, reason=found.reason, dir=folder, checks=checks)


def _failed_attempts(suite: RoundBundle, manifest: SuiteManifest) -> Iterator[dict[str, str]]:
    for job in manifest.jobs:
        for attempt in coverage.attempts_at(suite, job):
            with suppress(Missing, Unmet):
                reason = gist(attempt.text(ERROR))
                yield {"dir": attempt.full_name(""), "class": "INFRA_ERROR", "reason": reason}
