"""What a run's page says above the run itself."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Literal

from tickproof.errors import BadInput
from tickproof.evidence import Check, Ref, Status
from tickproof.evidence.chain import MALFORMED
from tickproof.evidence.checks import verdict_of
from tickproof.formats import expectations
from tickproof.formats.run import Driver
from tickproof.formats.trial import TRIAL
from tickproof.report.page import Link
from tickproof.tasks.build.grading import grade
from tickproof.tasks.verification import Verification


@dataclass(frozen=True)
class Assessment:
    """What was concluded about a run, beyond whether its evidence is intact."""

    verdict: Status | Literal["pending"]
    reason: str
    flags: Sequence[Check] = ()
    """A blocked flag is shown as pending."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """Anything else for the heading, such as the class or the score."""
    answer: object = None
    """Default: the last answer that the trace holds."""
    checks: Sequence[Check] = ()
    """Shown above the run's own checks. One with the same name takes that check's place."""
    title: str | None = None
    """Default: the fixture's name."""
    note: str | None = None
    """What the reader must know first, such as that the run is meant to fail."""
    driver: Driver | None = None
    """Default: the one that the run recorded."""
    links: Sequence[Link] = ()
    titles: Mapping[str, str] = field(default_factory=dict)
    """What to show in place of a check's name."""
    excerpts: Mapping[str, str] = field(default_factory=dict)
    """The text of files outside the run, by the name that a check's reference gives."""
    pages: Mapping[str, PurePath] = field(default_factory=dict)
    """The page of each run that lies within this one, by its folder."""
    may_edit: bool = False
    """Whether placing blocks is the run's purpose, and so no interference."""


def assess_run(run: Verification) -> Assessment:
    """Conclude from a run alone. A test or a build can fail though its evidence is intact."""
    try:
        judged = _trial(run) or _test(run)
    except (BadInput, *MALFORMED) as error:
        reason = f"The result cannot be read: {getattr(error, 'message', error)}"
        judged = _concluded(run, None, [Check("result", "blocked", reason)], reason)
    return judged or Assessment(run.verdict, run.reason)


def _test(run: Verification) -> Assessment | None:
    if (test := expectations.read_expectations(run.analysis.folder.dir)) is None:
        return None
    check = next(_unmet(run, test), Check("test", "pass", "Every expectation was met."))
    facts = {"the test's tick 0": f"tick {test.start} on this page"}
    return replace(_concluded(run, test.test, [check], check.reason), facts=facts)


def _unmet(run: Verification, test: expectations.Expectations) -> Iterator[Check]:
    # Where the engine lacks a rule, what the test saw is not what the game would have done.
    gap = next((check for check in run.checks if check.name == "modelled"), None)
    if test.stopped:
        status: Status = "blocked" if test.unsupported else "fail"
        yield Check("test", status, test.stopped, gap.refs if gap else (Ref(expectations.FILE),))
    if gap:
        yield replace(gap, name="test")
    if failure := test.failure:
        index, seq = run.analysis.log.index, failure.seq
        change = [index.ref(seq)] if seq is not None and seq in index else []
        yield Check("test", "fail", str(failure), (*change, Ref(expectations.FILE)))


def _trial(run: Verification) -> Assessment | None:
    if not (run.analysis.folder.dir / TRIAL).exists():
        return None
    graded = grade(run.analysis.folder.dir)
    return _concluded(run, None, graded.checks, graded.reason)


def _concluded(
    run: Verification, title: str | None, checks: Sequence[Check], reason: str
) -> Assessment:
    verdict = verdict_of([*checks, *run.checks])
    if verdict != verdict_of(checks):
        reason = run.reason
    return Assessment(verdict, reason, checks=checks, title=title, may_edit=True)
