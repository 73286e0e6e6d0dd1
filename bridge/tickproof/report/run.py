"""The page of one run."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import msgspec

from tickproof.evidence import Check, Status
from tickproof.formats.run import REPORT
from tickproof.report import inventories, records
from tickproof.report.page import write_page
from tickproof.report.scene import Scene
from tickproof.report.timeline import Timeline, traced_calls
from tickproof.tasks.observe.oracles import Oracle
from tickproof.tasks.run import TaskRun
from tickproof.tasks.verification import Verification


@dataclass(frozen=True)
class Assessment:
    """What a harness concluded about a run, shown above the run's own checks."""

    verdict: Status | Literal["pending"]
    reason: str
    flags: Sequence[Check] = ()
    """A blocked flag is shown as pending."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """Anything else for the heading, such as the class or the score."""
    answer: object = None
    """Default: the last answer that the trace holds."""


def write_report(
    verification: Verification,
    out: Path | None = None,
    *,
    assessment: Assessment | None = None,
) -> Path:
    """Write a run's page, by default as report.html in its folder, and return the path."""
    analysis = verification.analysis
    assessment = assessment or Assessment(verification.verdict, verification.reason)
    refs = [ref for check in (*assessment.flags, *verification.checks) for ref in check.refs]
    data = {
        "page": "run",
        **_heading(verification, assessment),
        "driver": analysis.driver and msgspec.structs.asdict(analysis.driver),
        **_history(analysis),
        **_results(verification, assessment),
        "excerpts": dict(records.excerpts(analysis.folder, refs)),
    }
    return write_page(out or analysis.folder.dir / REPORT, data)


def _heading(verification: Verification, assessment: Assessment) -> dict[str, Any]:
    info = verification.analysis.info
    facts = {"run": info and info.id, "digest": verification.digest, **assessment.facts}
    flags = [flag.to_json() for flag in assessment.flags]
    return {
        "title": (info.fixture or info.lab) if info else verification.analysis.folder.dir.name,
        "verdict": assessment.verdict,
        "reason": assessment.reason,
        "engine": verification.engine,
        "facts": {name: value for name, value in facts.items() if value},
        "flags": [
            flag | {"status": "pending"} if flag["status"] == "blocked" else flag for flag in flags
        ],
        "checks": [check.to_json() for check in verification.checks],
    }


def _history(analysis: TaskRun) -> dict[str, Any]:
    timeline, scene, folder = Timeline(analysis), Scene(), analysis.folder
    for event in analysis.events():
        timeline.add(event)
        scene.add(event, timeline.clock)
    traces = [folder.trace_path] if folder.trace_path.is_file() else []
    return {
        "events": timeline.to_json(),
        "calls": traced_calls(analysis.calls(), analysis),
        "scene": scene.to_json(),
        "audit": records.pack(*folder.audit_files(), limit=len(analysis.log.index)),
        "trace": records.pack(*traces),
    }


def _results(verification: Verification, assessment: Assessment) -> dict[str, Any]:
    analysis, carts = verification.analysis, verification.carts
    answer = analysis.answer() if assessment.answer is None else assessment.answer
    answered = None if carts is None else inventories.read_answer(answer)
    loader = analysis.spec.carts if carts is not None and analysis.spec else None
    return {
        "outputs": [[output.event.seq, output.name] for output in verification.outputs],
        "carts": inventories.compare(carts or (), answered),
        "slots": loader.slots if loader else 0,
        "answer": None if answer is None or answered is not None else _pretty(answer),
        **(_beside_oracle(verification.oracle, answer) if carts is None else {}),
    }


def _beside_oracle(oracle: Oracle | None, answer: object) -> dict[str, Any]:
    """What a machine gave other than carts. Both sides are spelt alike, to be compared by line."""
    if oracle is None:
        return {}
    results = [[output.event.seq, what] for output, what in oracle.summary()]
    if answer is None:
        return {"results": results}
    with suppress(ValueError):
        answer = oracle.normal(answer)
    return {
        "results": results,
        "answer": _pretty(answer),
        "oracle": _pretty(oracle.answer()),
        "differences": list(oracle.differences(answer)),
    }


def _pretty(value: object) -> str:
    return json.dumps(value, indent=2, sort_keys=True, ensure_ascii=False)
