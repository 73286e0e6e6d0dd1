"""The page of one run."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from tickproof.errors import TickproofError
from tickproof.evidence import Check
from tickproof.formats.run import REPORT
from tickproof.report import answers, inventories, records
from tickproof.report.assessment import Assessment, assess_run
from tickproof.report.page import href, write_page
from tickproof.report.pins import read_pins
from tickproof.report.scene import Scene
from tickproof.report.schematic import schematics
from tickproof.report.timeline import Timeline, traced_calls
from tickproof.tasks.observe.oracles import Oracle
from tickproof.tasks.run import TaskRun
from tickproof.tasks.verification import Verification


def write_report(
    verification: Verification,
    out: Path | None = None,
    *,
    assessment: Assessment | None = None,
) -> Path:
    """Write a run's page, by default as report.html in its folder, and return the path."""
    analysis = verification.analysis
    assessment = assessment or assess_run(verification)
    data = {
        "page": "run",
        **_heading(verification, assessment),
        **_checks(verification, assessment),
        **_history(analysis),
        **_results(verification, assessment),
    }
    return write_page(out or analysis.folder.dir / REPORT, data)


def _heading(verification: Verification, assessment: Assessment) -> dict[str, Any]:
    analysis = verification.analysis
    info, driver = analysis.info, assessment.driver or analysis.driver
    digest = verification.digest or "none"
    facts = {"run": info and info.id, "digest": digest, **assessment.facts}
    name = (info.fixture or info.lab) if info else analysis.folder.dir.name
    return {
        "title": assessment.title or name,
        "verdict": assessment.verdict,
        "reason": assessment.reason,
        "note": assessment.note,
        "links": [link.to_json() for link in assessment.links],
        "engine": verification.engine,
        "driver": driver and msgspec.structs.asdict(driver),
        "facts": {name: value for name, value in facts.items() if value},
        "mayEdit": assessment.may_edit,
    }


def _checks(verification: Verification, assessment: Assessment) -> dict[str, Any]:
    replaced = {check.name for check in assessment.checks}
    own = [check for check in verification.checks if check.name not in replaced]
    every = [*assessment.checks, *assessment.flags, *own]
    refs = [ref for check in every for ref in check.refs]
    flags = [flag.to_json() for flag in assessment.flags]
    return {
        "flags": [
            flag | {"status": "pending"} if flag["status"] == "blocked" else flag for flag in flags
        ],
        "checks": [check.to_json() for check in assessment.checks],
        "ownChecks": [check.to_json() for check in own],
        "decisive": _decisive(every, assessment.reason),
        "titles": dict(assessment.titles),
        "excerpts": dict(
            records.excerpts(verification.analysis.folder, refs), **assessment.excerpts
        ),
        "pages": {folder: href(page) for folder, page in assessment.pages.items()},
    }


def _decisive(checks: list[Check], reason: str) -> str | None:
    """Name the check to open at: the one whose reason the verdict gives, or else a failed one."""
    unmet = [check for check in checks if check.status not in {"pass", "not_applicable"}]
    unmet.sort(key=lambda check: (check.reason not in reason, check.status != "fail"))
    return unmet[0].name if unmet else None


def _history(analysis: TaskRun) -> dict[str, Any]:
    pins = read_pins(analysis)
    timeline, scene, folder = Timeline(analysis), Scene(pins.cells()), analysis.folder
    for event in analysis.events():
        timeline.add(event)
        scene.add(event, timeline.clock)
    traces = [folder.trace_path] if folder.trace_path.is_file() else []
    return {
        "events": timeline.to_json(),
        "calls": traced_calls(analysis.calls(), analysis),
        "scene": scene.to_json(),
        "pins": pins.to_json(),
        "schematics": schematics(pins.trial) if pins.trial else {},
        "audit": records.pack(*folder.audit_files(), limit=len(analysis.log.index)),
        "trace": records.pack(*traces),
    }


def _results(verification: Verification, assessment: Assessment) -> dict[str, Any]:
    analysis, carts, oracle = verification.analysis, verification.carts, verification.oracle
    answer = analysis.answer() if assessment.answer is None else assessment.answer
    answered = None if carts is None else inventories.read_answer(answer)
    loader = analysis.spec.carts if carts is not None and analysis.spec else None
    results = {
        "outputs": [[output.event.seq, output.name] for output in verification.outputs],
        "carts": inventories.compare(
            carts or (), answered, analysis.program.carts if carts else ()
        ),
        "slots": loader.slots if loader else 0,
        "answer": None if answer is None or answered is not None else answers.lines(answer),
    }
    if oracle and answer is not None:
        results["differences"] = list(oracle.differences(answer))
    return results | (_beside_oracle(oracle, answer) if oracle and carts is None else {})


def _beside_oracle(oracle: Oracle, answer: object) -> dict[str, Any]:
    """What a machine gave other than carts. Both sides are spelt alike, to be compared by line."""
    results = [[output.event.seq, what] for output, what in oracle.summary()]
    if answer is None:
        return {"results": results}
    with suppress(ValueError, TickproofError):
        answer = oracle.normal(answer)
    right, is_wrong = oracle.answer(), any(oracle.differences(answer))
    return {
        "results": results,
        "answer": answers.lines(answer, right if is_wrong else None),
        "oracle": answers.lines(right, answer if is_wrong else None),
    }
