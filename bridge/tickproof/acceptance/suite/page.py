"""A suite's results: as a page, and as JUnit XML."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from tickproof.acceptance.bundle_page import cell_of, write_stage
from tickproof.acceptance.judgement import Judgement
from tickproof.formats.junit import encode_junit
from tickproof.formats.run import INFO, REPORT
from tickproof.formats.suite import RUN
from tickproof.report.matrix import Row
from tickproof.report.run import write_report
from tickproof.tasks.verification import verify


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
    run, page = PurePosixPath(judged["dir"], RUN), None
    if linked and (suite.folder / run / INFO).is_file():
        write_report(verify(suite.folder / run))
        page = run / REPORT
    cells = [cell_of(check) for check in judged["checks"]]
    return Row(judged["name"], judged["status"], cells, caught_by=judged["caught_by"], report=page)


def junit_xml(suite: Judgement) -> bytes:
    """Give a test case for each check of each run, each negative and each rule for the whole."""
    details = suite.details
    groups = {run["name"]: run["checks"] or [run] for run in details["runs"]}
    groups |= {"negatives": details["negatives"], "suite": details["checks"]}
    if suite.verdict != "pass":
        groups["verdict"] = [{"name": "verdict", "status": suite.verdict, "reason": suite.reason}]
    return encode_junit("tickproof suite", {f"{suite.engine}.{it}": groups[it] for it in groups})
