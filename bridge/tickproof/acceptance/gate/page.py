"""The page of a gate, and a page for each of its runs and negative controls."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from tickproof.acceptance.bundle import Bundle
from tickproof.acceptance.bundle_page import as_negative, assess_row, cell_of, write_stage
from tickproof.acceptance.judgement import Judgement
from tickproof.acceptance.titles import TITLES, title_of
from tickproof.evidence import Check, Ref
from tickproof.evidence.checks import conclude, verdict_of
from tickproof.evidence.integrity import INTACT
from tickproof.evidence.rules import Missing, Unmet
from tickproof.formats.bundle import Transcript
from tickproof.formats.gate import CHECK_FOLDER
from tickproof.formats.run import PAGES, REPORT
from tickproof.report.matrix import Matrix, Row, write_matrix
from tickproof.report.run import write_report
from tickproof.tasks.verification import Verification, verify

Part = Mapping[str, Any]
"""One rule's result, as `--json` prints it."""


def write_gate_report(gate: Judgement, out: Path | None = None) -> Path:
    """Write the page, by default into the bundle and with a page for each run and negative."""
    checks = gate.details["checks"]
    parts = [(check["name"], part) for check in checks for part in check["parts"]]
    controls = [
        _control(gate, check, part, linked=out is None)
        for check, part in parts
        if part["caught_by"]
    ]
    negatives = {row.name for row in controls}
    runs = [
        _run(gate, name, _rules_of(name, parts), linked=out is None)
        for name in gate.details["runs"]
        if PurePosixPath(name).name not in negatives
    ]
    left_out = [cell_of(part) for _, part in parts if part["status"] == "not_applicable"]
    top = [*map(cell_of, checks), *left_out]
    return write_stage(gate, "Toolchain gate", [*runs, *controls], top, out)


def _rules_of(run: str, parts: Sequence[tuple[str, Part]]) -> Check:
    """Sum up the rules that read a run, of the check that made it."""
    rules = [
        cell_of(part)
        for check, part in parts
        if run in part["evidence"] and run.startswith(f"{CHECK_FOLDER.format(name=check)}/")
    ]
    if all(rule.status == "not_applicable" for rule in rules):
        return Check("gate_rules", "not_applicable", "No rule of the gate read this run.")
    passed = ", ".join(title_of(rule.name).lower() for rule in rules if rule.status == "pass")
    return Check("gate_rules", *conclude(rules, f"The rules that read this run pass: {passed}."))


def _run(gate: Judgement, name: str, rules: Check, *, linked: bool) -> Row:
    folder, own = PurePosixPath(name), [cell_of(check) for check in gate.details["runs"][name]]
    cells = [*(check for check in own if check.name in INTACT), rules]
    row = Row(name, verdict_of(cells), cells, title_of(folder.parent.name), title=folder.name)
    if not linked:
        return row
    run = verify(gate.folder / name)
    checks = [rules, *(_not_asked(run) if row.verdict == "pass" else ())]
    assessment = assess_row(gate, row, folder / REPORT, checks)
    if rules.status != row.verdict != "pass":
        assessment = replace(assessment, reason=conclude(cells, "")[1])
    write_report(run, assessment=assessment)
    return replace(row, report=folder / REPORT)


def _not_asked(run: Verification) -> Iterator[Check]:
    """Most of the gate's runs never operate the machine, and are only asked to be whole."""
    for check in run.checks:
        if check.status != "pass" and check.name not in INTACT:
            reason = f"The gate does not ask this of the run. {check.reason}"
            yield replace(check, status="not_applicable", reason=reason)


def _control(gate: Judgement, check: str, part: Part, *, linked: bool) -> Row:
    name, caught_by = part["name"], part["caught_by"]
    detector: Any = {"pass": "fail", "fail": "pass"}.get(part["status"], part["status"])
    cell = Check(caught_by, detector, part["reason"])
    row = Row(name, part["status"], [cell], title_of(check), caught_by, title=title_of(name))
    if not linked:
        return row
    page = PurePosixPath(PAGES, name, REPORT)
    _write_control(gate, row, page, part["evidence"])
    return replace(row, report=page)


def _write_control(gate: Judgement, row: Row, page: PurePosixPath, evidence: list[str]) -> None:
    """Show a negative in the run that holds it, or else by what its command printed."""
    (cell,), said = row.cells, dict(_transcripts(Bundle(gate.folder), evidence))
    run = next((verify(gate.folder / it) for it in evidence if it in gate.details["runs"]), None)
    refs = (*(_places(run, row) if run else ()), *map(Ref, said))
    checks = [replace(cell, refs=refs), *(_not_asked(run) if run and _is_whole(run) else ())]
    heading = as_negative(assess_row(gate, row, page, checks), row, cell.reason)
    if run:
        write_report(run, gate.folder / page, assessment=replace(heading, excerpts=said))
        return
    verdict: Any = heading.verdict
    matrix = Matrix(heading.title or "", verdict, heading.reason, gate.engine, [], checks)
    shown = replace(matrix, titles=TITLES, note=heading.note, links=heading.links, excerpts=said)
    write_matrix(shown, gate.folder / page)


def _is_whole(run: Verification) -> bool:
    return verdict_of(map(run.check, INTACT)) == "pass"


def _places(run: Verification, row: Row) -> Iterator[Ref]:
    """Say where a negative shows: at the check that caught it, or at its own calls."""
    yield from (ref for check in run.checks if check.name == row.caught_by for ref in check.refs)
    for event in run.analysis.events("restore"):
        if event.during == row.name:
            yield run.analysis.log.index.ref(event.seq)


def _transcripts(bundle: Bundle, evidence: list[str]) -> Iterator[tuple[str, str]]:
    for name in evidence:
        with suppress(Missing, Unmet):  # It is no transcript.
            said = bundle.read(name, Transcript)
            lines = [f"$ {' '.join(said.command)}", said.stdout.strip(), said.stderr.strip()]
            yield name, "\n".join([*filter(None, lines), f"Exit code {said.exit_code}"])
