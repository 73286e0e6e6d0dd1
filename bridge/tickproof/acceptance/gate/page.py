"""The page of a gate: its eight checks, its runs and its negative controls."""

from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from tickproof.acceptance.bundle import INTACT
from tickproof.acceptance.bundle_page import cell_of, write_stage
from tickproof.acceptance.judgement import Judgement
from tickproof.evidence import Check, Status
from tickproof.formats.run import REPORT
from tickproof.report.matrix import Row
from tickproof.report.run import write_report
from tickproof.tasks.verification import verify


def write_gate_report(gate: Judgement, out: Path | None = None) -> Path:
    """Write the page, by default into the bundle, and a page for each run that passes `verify`."""
    checks = gate.details["checks"]
    parts = [(check["name"], part) for check in checks for part in check["parts"]]
    controls = [_control(check, part) for check, part in parts if part["caught_by"]]
    left_out = [cell_of(part) for _, part in parts if part["status"] == "not_applicable"]
    runs = _runs(gate, {row.name for row in controls}, linked=out is None)
    top = [*map(cell_of, checks), *left_out]
    return write_stage(gate, "Toolchain gate", [*runs, *controls], top, out)


def _runs(gate: Judgement, controls: set[str], *, linked: bool) -> Iterator[Row]:
    for name, checks in gate.details["runs"].items():
        folder = PurePosixPath(name)
        if folder.name in controls:
            continue
        # Most of these runs never operate the machine, and are only asked to be whole.
        cells = [cell_of(check) for check in checks if check["name"] in INTACT]
        verdict: Status = "pass" if all(cell.status == "pass" for cell in cells) else "fail"
        page = None
        if linked and all(check["status"] == "pass" for check in checks):
            write_report(verify(gate.folder / name))
            page = folder / REPORT
        yield Row(folder.name, verdict, cells, note=folder.parent.name, report=page)


def _control(check: str, part: Mapping[str, Any]) -> Row:
    detector: Any = {"pass": "fail", "fail": "pass"}.get(part["status"], part["status"])
    cell = Check(part["caught_by"], detector, part["reason"])
    return Row(part["name"], part["status"], [cell], note=check, caught_by=part["caught_by"])
