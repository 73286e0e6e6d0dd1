"""The half of a kind of task that reads evidence. It never needs a server."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from tickproof.evidence.checks import Check, Ref
from tickproof.formats.review import REVIEWS, Review
from tickproof.tasks import import_half
from tickproof.tasks.run import TaskRun

_STATUSES = {"pass": "PASS", "fail": "FAIL", "blocked": "PENDING"}


@dataclass(frozen=True)
class Flag(Check):
    """A check that is pending while it is blocked, and that a reviewer may then settle."""

    questions: Mapping[str, str] = field(default_factory=dict)
    """What cannot be proved, by the name of the review's item."""
    partly: float = 0
    """How much of a flag that does not pass was achieved, from 0 to 1."""

    @property
    def progress(self) -> float:
        """Its share of the score, from 0 to 1."""
        return 1 if self.status == "pass" else self.partly

    def reviewed(self, reviews: Mapping[str, Review]) -> Self:
        """Take reviews into account. A flag that the evidence settles has no question for them."""
        given = [reviews[item] for item in self.questions if item in reviews]
        refs = (*self.refs, Ref(REVIEWS))
        for review in given:
            if review.decision == "rejected":
                reason = f"{review.reviewer} rejected {review.item}. {review.note}".rstrip()
                return replace(self, status="fail", reason=reason, refs=refs)
        if given and [review.decision for review in given] == ["resolved"] * len(self.questions):
            names = " and ".join(sorted({review.reviewer for review in given}))
            return replace(self, status="pass", reason=f"Settled by {names}'s review.", refs=refs)
        return self

    def to_json(self) -> dict[str, Any]:
        """Return the flag as `--json` prints it."""
        refs = [ref.to_json() for ref in self.refs]
        return {**vars(self), "status": _STATUSES[self.status], "refs": refs}


@dataclass(frozen=True)
class Grading:
    """What a kind of task finds in one run."""

    flags: Sequence[Flag]
    """What the agent had to achieve."""
    rules: Sequence[Check] = ()
    """What it had to keep to. One that fails makes the score 0."""
    infrastructure: Sequence[Check] = ()
    """Whether this kind's own evidence is usable. One that does not pass is an INFRA_ERROR."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """More keys for the result's JSON."""


class TaskJudge(ABC):
    """Judges the agent in a run that is known to be intact and to have begun on the ready state."""

    flag_names: ClassVar[Sequence[str]]
    """Listed as pending when a run cannot be judged."""
    pass_reason: ClassVar[str] = "Every flag passes."

    @abstractmethod
    def grade(self, run: TaskRun) -> Grading:
        """Judge the agent's calls. Raises BadInput if a file of the run cannot be read."""

    def score(self, flags: Sequence[Flag]) -> float:
        """Return the score, from 0 to 1, of an agent that broke no rule."""
        return sum(flag.progress for flag in flags) / len(flags)


def judge_of(kind: str) -> TaskJudge:
    """Return the judge of a kind of task, or raise BadInput if that is unknown."""
    judge: type[TaskJudge] = import_half(kind, "judge").JUDGE
    return judge()
