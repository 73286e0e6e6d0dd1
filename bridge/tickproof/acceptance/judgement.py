"""The verdict computed from some evidence, and what else acceptance needs, such as a sign-off."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from tickproof.acceptance.reviews import standing_reviews
from tickproof.errors import BadInput
from tickproof.formats.citation import Citation, Stage
from tickproof.formats.review import SIGN_OFF

REAL_GAME = "fabric"
"""What a real server calls itself in the log, in a container too."""

_BEFORE: dict[Stage, tuple[Stage, str]] = {
    "eval": ("gate", "eval --gate BUNDLE"),
    "suite": ("eval", "suite --from RUN"),
}


@dataclass(frozen=True)
class Judgement:
    """What was recomputed from a run, a gate bundle or a suite."""

    folder: Path
    stage: Stage
    verdict: str
    """`pass`, `fail`, `blocked` or `pending`."""
    reason: str
    engine: str
    digest: str | None
    """None if the evidence is unfinished or damaged."""
    cites: Citation | None = None
    details: Mapping[str, Any] = field(default_factory=dict)
    """The rest of what `--json` prints."""
    questions: Mapping[str, str] = field(default_factory=dict)
    """What only a reviewer can settle, by the item's name."""

    def requiring(self, engine: str | None) -> Self:
        """Block a verdict that is no failure, if it comes from another engine than this one."""
        if engine in {None, self.engine} or self.verdict == "fail":
            return self
        reason = f"The evidence comes from {self.engine}, and {engine} is required."
        return replace(self, verdict="blocked", reason=reason)

    def citation(self) -> Citation:
        """Name this evidence for the next stage."""
        if self.digest is None:
            raise BadInput(
                f"The {self.stage} cannot be cited, since it has no digest. {self.reason}",
                fix="Cite one that is finished and intact.",
            )
        return Citation(self.stage, self.digest, self.verdict, self.engine)

    def lacks(self) -> dict[str, str]:
        """Describe each condition of acceptance that is not met, keyed by a stable name."""
        return dict(self._lacks())

    def to_json(self) -> dict[str, Any]:
        """Return the judgement as `--json` prints it."""
        own = {
            key: getattr(self, key) for key in ("stage", "verdict", "reason", "engine", "digest")
        }
        if self.stage in {"run", "series"}:
            return {**self.details, **own}
        lacks = [{"name": name, "reason": reason} for name, reason in self.lacks().items()]
        acceptance = {"accepted": not lacks, "lacks": lacks}
        return {**self.details, **own, "cites": self.cites, "acceptance": acceptance}

    def _lacks(self) -> Iterator[tuple[str, str]]:
        if self.verdict != "pass":
            yield "verdict", f"A pass: the verdict is {self.verdict}."
        if self.engine != REAL_GAME:
            yield "real_game", f"The real game: this evidence comes from {self.engine}."
        if problem := self._stage_before():
            yield "stage_before", problem
        if problem := self._sign_off():
            yield "sign_off", problem

    def _stage_before(self) -> str | None:
        if self.stage not in _BEFORE:
            return None
        (before, command), cited = _BEFORE[self.stage], self.cites
        if cited is None or cited.stage != before:
            return f"The {before} before it, cited by digest: use `{command}`."
        if (cited.verdict, cited.engine) != ("pass", REAL_GAME):
            found = f"{cited.digest[:12]} is {cited.verdict} on {cited.engine}"
            return f"A passing {before} on the real game before it: {found}."
        return None

    def _sign_off(self) -> str | None:
        try:
            review = standing_reviews(self.folder, self.digest).get(SIGN_OFF)
        except BadInput as error:
            return f"A sign-off that can be read: {error.message}"
        if review is None or review.decision == "pending":
            return "A named reviewer's sign-off of the digest: use `review`."
        if review.decision == "rejected":
            return f"A sign-off: {review.reviewer} rejected it. {review.note}".rstrip()
        return None
