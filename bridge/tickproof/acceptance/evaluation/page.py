"""The page of an agent's run: its flags and class above the run itself."""

from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, cast

from tickproof.acceptance.evaluation.judge import EvaluationResult
from tickproof.evidence import Check
from tickproof.evidence.versions import EVALUATION_CHECKS, predated
from tickproof.formats.evaluation import DEFAULT_KIND
from tickproof.formats.run import FOLLOW_UP, INFO, PAGES, REPORT, Driver
from tickproof.report.assessment import Assessment, assess_run
from tickproof.report.matrix import Matrix, write_matrix
from tickproof.report.page import Link
from tickproof.report.run import write_report
from tickproof.tasks.verification import Verification, verify

_MEASURES = ("level", "volume", "ticks", "changed")
_BACK = Link("Back to the agent's run", PurePosixPath("..", "..", REPORT))


def write_evaluation(result: EvaluationResult, out: Path | None = None) -> Path:
    """Write an evaluation's page, and return the path.

    By default it is report.html in the run's folder, and each control run gets a page too.
    """
    judgement, run = result.judgement(), result.run
    verdict, facts = cast(Any, judgement.verdict), _facts(result)
    if run is None:
        title = result.record.fixture if result.record else result.folder.name
        page = Matrix(title, verdict, judgement.reason, judgement.engine, [], result.checks, facts)
        return write_matrix(page, out or result.folder / REPORT)
    follow_ups = [] if out else sorted(result.folder.glob(f"{FOLLOW_UP}/*/{INFO}"))
    pages = {info.parent.name: _write_follow_up(result, info.parent) for info in follow_ups}
    assessment = Assessment(
        verdict,
        judgement.reason,
        [Check(flag.name, flag.status, flag.reason, flag.refs) for flag in result.flags],
        facts,
        checks=[check for check in result.checks if check not in run.checks],
        driver=_driver(result, run),
        links=[Link(f"Open {name.replace('-', ' ')}", page) for name, page in pages.items()],
        pages={f"{FOLLOW_UP}/{name}": page for name, page in pages.items()},
        may_edit=result.record is not None and result.record.kind != DEFAULT_KIND,
    )
    return write_report(run, out, assessment=assessment)


def _write_follow_up(result: EvaluationResult, folder: Path) -> PurePosixPath:
    """Write its page outside its folder, since the agent's run has sealed that."""
    run, page = verify(folder), PurePosixPath(PAGES, folder.name, REPORT)
    verdict = result.judgement().verdict.upper()
    note = (
        "Tickproof made this run on a fresh lab, to check what the agent achieved. "
        f"The verdict on the agent is {verdict}."
    )
    driver = run.analysis.driver or Driver("scripted", "the judge")
    assessment = replace(
        assess_run(run), title=folder.name, note=note, driver=driver, links=[_BACK]
    )
    write_report(run, result.folder / page, assessment=assessment)
    return page


def _driver(result: EvaluationResult, run: Verification) -> Driver | None:
    """Older runs recorded every command without a model as a script."""
    driver, agent = run.analysis.driver, result.record and result.record.agent
    if agent and not agent.scripted and (name := agent.harness or agent.command):
        return Driver("unknown", name) if driver == Driver("scripted", name) else driver
    return driver


def _facts(result: EvaluationResult) -> dict[str, str]:
    score, agent = result.score(), result.record and result.record.agent
    lacks = ", ".join(result.judgement().lacks()).replace("_", " ")
    later = predated(EVALUATION_CHECKS, result.run.analysis.version) if result.run else []
    found = result.grading.details if result.grading else {}
    facts = {
        "class": result.outcome()[0],
        "score": "none" if score is None else f"{score:g}",
        **{name: str(found[name]) for name in _MEASURES if found.get(name) is not None},
        "acceptance": f"lacks {lacks}" if lacks else "accepted",
        "human help": "; ".join(agent.human_help) if agent else "",
        "too old to check": ", ".join(later).replace("_", " "),
    }
    return {name: value for name, value in facts.items() if value}
