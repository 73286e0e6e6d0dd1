"""A suite's results: as a page, and as JUnit XML."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from tickproof.acceptance.bundle_page import as_negative, assess_row, cell_of, write_stage
from tickproof.acceptance.judgement import Judgement
from tickproof.acceptance.titles import title_of
from tickproof.evidence import Check, Ref
from tickproof.formats.junit import encode_junit
from tickproof.formats.run import INFO, REPORT
from tickproof.formats.suite import CAPTURES, RUN, SNAPSHOT
from tickproof.formats.trial import TRIAL
from tickproof.report.matrix import Row
from tickproof.report.records import excerpt
from tickproof.report.run import write_report
from tickproof.tasks.verification import Verification, verify

_READS = {
    "logger_session": CAPTURES,
    "transient_captures": CAPTURES,
    "capture_timing": CAPTURES,
    "output_order": CAPTURES,
    "inventory_matches": CAPTURES,
    "restore_verified": SNAPSHOT,
}
"""The file beside its run that a check reads."""


def write_suite_report(suite: Judgement, out: Path | None = None) -> Path:
    """Write the matrix, by default into the bundle and with a page for each run."""
    details = suite.details
    rounds = [*details["runs"], *details["negatives"]]
    left_out = [each for each in rounds if each["status"] == "not_applicable"]
    rows = [_row(suite, each, linked=out is None) for each in rounds if each not in left_out]
    rows += [
        Row(each["dir"], "blocked", [], note=f"{each['class']}: {each['reason']}")
        for each in details["failed_attempts"]
    ]
    top = [cell_of(each) for each in (*details["checks"], *left_out)]
    return write_stage(suite, "Suite", rows, top, out)


def _row(suite: Judgement, judged: Mapping[str, Any], *, linked: bool) -> Row:
    name, caught_by = judged["name"], judged["caught_by"]
    cells = [cell_of(check) for check in judged["checks"]]
    title = title_of(name) if caught_by else name
    # With no cell to choose, the row itself must say why.
    note = "" if cells else judged["reason"]
    row = Row(name, judged["status"], cells, note, caught_by, title=title)
    page = PurePosixPath(judged["dir"], RUN, REPORT)
    if not (linked and (suite.folder / page.with_name(INFO)).is_file()):
        return row
    run, folder = verify(suite.folder / page.parent), suite.folder / judged["dir"]
    checks = [replace(cell, refs=tuple(_places(cell, run))) for cell in cells]
    beside = [name for name in (CAPTURES, SNAPSHOT) if (folder / name).is_file()]
    excerpts = {f"../{name}": excerpt(folder / name) for name in beside}
    is_trial = (run.analysis.folder.dir / TRIAL).exists()
    assessment = replace(assess_row(suite, row, page, checks), excerpts=excerpts, may_edit=is_trial)
    if caught_by:
        assessment = as_negative(assessment, row, judged["reason"])
    write_report(run, assessment=assessment)
    return replace(row, report=page)


def _places(check: Check, run: Verification) -> Iterator[Ref]:
    """Say where to look: where a check of the run says the same, or at the outputs named."""
    for own in run.checks:
        if own.reason in check.reason:
            yield from own.refs
    if check.name not in _READS:
        return
    for output in run.oracle.transients() if run.oracle and check.status == "fail" else ():
        if re.search(rf"\b{re.escape(output.name)}\b", check.reason):
            yield run.analysis.log.index.ref(output.opens.event.seq)
    yield Ref(f"../{_READS[check.name]}")


def junit_xml(suite: Judgement) -> bytes:
    """Give a test case for each check of each run, each negative and each rule for the whole."""
    details = suite.details
    groups = {run["name"]: run["checks"] or [run] for run in details["runs"]}
    groups |= {"negatives": details["negatives"], "suite": details["checks"]}
    if suite.verdict != "pass":
        groups["verdict"] = [{"name": "verdict", "status": suite.verdict, "reason": suite.reason}]
    return encode_junit("tickproof suite", {f"{suite.engine}.{it}": groups[it] for it in groups})
