"""The page of an agent's run: its flags and class above the run itself."""

from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from tickproof.acceptance.evaluation.judge import EvaluationResult
from tickproof.evidence import Check
from tickproof.formats.run import REPORT
from tickproof.report.matrix import Matrix, write_matrix
from tickproof.report.run import Assessment, write_report


def write_evaluation(result: EvaluationResult, out: Path | None = None) -> Path:
    """Write an evaluation's page, by default as report.html in its folder, and return the path."""
    judgement, run = result.judgement(), result.run
    verdict, facts = cast(Any, judgement.verdict), _facts(result)
    if run is None:
        title = result.record.fixture if result.record else result.folder.name
        page = Matrix(title, verdict, judgement.reason, judgement.engine, [], result.checks, facts)
        return write_matrix(page, out or result.folder / REPORT)
    flags = [Check(flag.name, flag.status, flag.reason, flag.refs) for flag in result.flags]
    assessment = Assessment(verdict, judgement.reason, flags, facts)
    return write_report(replace(run, checks=tuple(result.checks)), out, assessment=assessment)


def _facts(result: EvaluationResult) -> dict[str, str]:
    score, agent = result.score(), result.record and result.record.agent
    lacks = ", ".join(result.judgement().lacks()).replace("_", " ")
    return {
        "class": result.outcome()[0],
        "score": "none" if score is None else f"{score:g}",
        "acceptance": f"lacks {lacks}" if lacks else "accepted",
        **({"human help": "; ".join(agent.human_help)} if agent and agent.human_help else {}),
    }
