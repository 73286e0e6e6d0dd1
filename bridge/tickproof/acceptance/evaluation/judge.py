"""The result of an agent's run: its flags, its class and its score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import msgspec

from tickproof.acceptance.evaluation.not_modelled import check_agent, check_world
from tickproof.acceptance.evaluation.stalls import check_server
from tickproof.acceptance.evaluation.validity import (
    check_ending,
    check_fixture,
    check_record,
    hints,
)
from tickproof.acceptance.judgement import Judgement
from tickproof.acceptance.reviews import standing_reviews
from tickproof.errors import BadInput
from tickproof.evidence.chain import MALFORMED
from tickproof.evidence.checks import Check, Ref, verdict_of
from tickproof.evidence.integrity import INTEGRITY
from tickproof.evidence.versions import EVALUATION_CHECKS, predated
from tickproof.files import sha256_file
from tickproof.formats.canonical import hash_json
from tickproof.formats.evaluation import AGENT, DEFAULT_KIND, Evaluation
from tickproof.formats.run import EVALUATION, INFO
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.judge import Flag, Grading, TaskJudge, judge_of
from tickproof.tasks.verification import AGENT_TRACE, Verification, verify

Class = Literal["PASS", "PENDING", "AGENT_FAIL", "FIXTURE_INVALID", "INFRA_ERROR"]

_RULES = (AGENT_TRACE, "joins", "machine")
"""The run's checks that count against the agent, since its code runs inside the server."""
_BEST_FAILURE = 0.9
"""The highest score of a run that failed, such as by a crash after the right answer."""


@dataclass(frozen=True)
class EvaluationResult:
    """An evaluation as its folder shows it. Each group of checks decides one class."""

    folder: Path
    record: Evaluation | None
    run: Verification | None
    """None if it failed before a run was opened."""
    judge: TaskJudge
    infrastructure: Sequence[Check]
    fixture: Sequence[Check] = ()
    grading: Grading | None = None
    """None if the run cannot be held against the agent."""
    limits: Sequence[Check] = ()
    hints: Sequence[str] = ()
    """What may lie behind a failure. It is added to the reason."""

    @property
    def flags(self) -> Sequence[Flag]:
        """The flags of the task's kind."""
        if self.grading:
            return self.grading.flags
        reason = "Not judged: the run cannot be held against the agent."
        return [Flag(name, "blocked", reason) for name in self.judge.flag_names]

    @property
    def rules(self) -> Sequence[Check]:
        """The checks that only a cheat fails."""
        return self.grading.rules if self.grading else ()

    @property
    def checks(self) -> list[Check]:
        """All but the flags."""
        return [*self.rules, *self.limits, *self.fixture, *self.infrastructure]

    def outcome(self) -> tuple[Class, str, str]:
        """Return the class, the verdict and the reason."""
        groups: list[tuple[Class, Sequence[Check]]] = [
            ("INFRA_ERROR", self.infrastructure),
            ("FIXTURE_INVALID", self.fixture),
            ("AGENT_FAIL", [*self.rules, *self.limits, *self.flags]),
        ]
        for name, checks in groups:
            if not checks or (verdict := verdict_of(checks)) == "pass":
                continue
            reason = next(check.reason for check in checks if check.status == verdict)
            if (name, verdict) == ("AGENT_FAIL", "blocked"):
                return "PENDING", "pending", reason
            return name, verdict, " ".join([reason, *self.hints])
        return "PASS", "pass", self.judge.pass_reason

    def score(self) -> float | None:
        """Return the task's score: 0 for a cheat, None if the agent had no fair try."""
        outcome = self.outcome()[0]
        if outcome in {"INFRA_ERROR", "FIXTURE_INVALID"}:
            return None
        if any(rule.status == "fail" for rule in self.rules):
            return 0.0
        score = round(self.judge.score(self.flags), 3)
        if outcome == "AGENT_FAIL" and self.run and not self.run.analysis.predates("failure_score"):
            return min(score, _BEST_FAILURE)
        return score

    def judgement(self) -> Judgement:
        """Return the result as a stage of the acceptance chain."""
        _, verdict, reason = self.outcome()
        source = self.run or self.record
        return Judgement(
            self.folder,
            "eval",
            verdict,
            reason,
            source.engine if source else "unknown",
            self.run.digest if self.run else None,
            self.record.gate if self.record else None,
            self._details(),
            {item: text for flag in self.flags for item, text in flag.questions.items()},
        )

    def _details(self) -> dict[str, Any]:
        digest, score = self.run and self.run.digest, self.score()
        decided = {"class": self.outcome()[0], "score": score}
        content = {
            "evidence": digest or sha256_file(self.folder / EVALUATION),
            "flags": {flag.name: flag.status for flag in self.flags},
        }
        driver = self.run.analysis.driver if self.run else None
        return {
            **(self.run.to_json() if self.run else {}),
            **(self.grading.details if self.grading else {}),
            "id": hash_json(content | decided),
            **decided,
            "milestones": None if score is None else {it.name: it.progress for it in self.flags},
            "flags": {flag.name: flag.to_json() for flag in self.flags},
            "checks": [check.to_json() for check in self.checks],
            "predates": predated(EVALUATION_CHECKS, self.run.analysis.version) if self.run else [],
            "driver": driver and msgspec.structs.asdict(driver),
            "agent": self.record and msgspec.to_builtins(self.record.agent),
        }


def assess(folder: Path, expect: str | None = None) -> EvaluationResult:
    """Recompute an evaluation's result from its files alone."""
    run = verify(folder, expect) if (folder / INFO).exists() else None
    integrity = [check for check in run.checks if check.name in INTEGRITY] if run else []
    try:
        record = Evaluation.read(folder)
        judge = judge_of(record.kind)
    except BadInput as error:
        unreadable = Check("record", "fail", error.message, (Ref(EVALUATION),))
        return EvaluationResult(folder, None, run, judge_of(DEFAULT_KIND), [*integrity, unreadable])
    infrastructure = [*check_record(record, opened=bool(run)), *integrity]
    result = EvaluationResult(folder, record, run, judge, infrastructure)
    try:
        if verdict_of(infrastructure) != "pass":
            return _with_stall(result, run) if run else result
        fixture = check_fixture(record, run.analysis if run else None)
        result = replace(result, fixture=[fixture, *(check_world(run.analysis) if run else ())])
        if run is None or verdict_of(result.fixture) != "pass":
            return result
        return _graded(result, record, run)
    except (BadInput, OSError, *MALFORMED) as error:
        broken = Check(
            "flags", "fail", f"The flags cannot be read. {getattr(error, 'message', error)}"
        )
        return replace(result, infrastructure=[*result.infrastructure, broken])


def judge_evaluation(folder: Path, expect: str | None) -> Judgement:
    """Judge an evaluation as a stage of the acceptance chain."""
    return assess(folder, expect).judgement()


def _with_stall(result: EvaluationResult, run: Verification) -> EvaluationResult:
    """Hold missing evidence against an agent that stalled its server. Damage stays damage."""
    intact = run.check("chain").status == "pass" and verdict_of(result.infrastructure) != "fail"
    if not intact or (stall := check_server(run.analysis)) is None:
        return result
    reason = "Not judged: the agent broke its server, so the evidence is incomplete."
    flags = [Flag(name, "blocked", reason) for name in result.judge.flag_names]
    sound = [check for check in result.infrastructure if check.status == "pass"]
    return replace(result, infrastructure=sound, grading=Grading(flags, [stall]))


def _graded(result: EvaluationResult, record: Evaluation, run: Verification) -> EvaluationResult:
    grading = result.judge.grade(run.analysis)
    result = replace(result, infrastructure=[*result.infrastructure, *grading.infrastructure])
    if verdict_of(result.infrastructure) != "pass":
        return result
    reviews = standing_reviews(result.folder, run.digest)
    flags = [flag.reviewed(reviews) for flag in grading.flags]
    rules = [*grading.rules, *map(run.check, _RULES), *check_agent(run.analysis)]
    grading = replace(grading, flags=flags, rules=rules)
    agent = AgentActions(run.analysis, AGENT)
    return replace(
        result, grading=grading, limits=[check_ending(record, agent)], hints=list(hints(agent))
    )
