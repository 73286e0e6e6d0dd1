"""What the pages of a gate and of a suite share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePath, PurePosixPath
from typing import Any, cast

from tickproof.acceptance.judgement import Judgement
from tickproof.acceptance.titles import TITLES, title_of
from tickproof.evidence import Check, Status
from tickproof.formats.run import REPORT
from tickproof.report.assessment import Assessment
from tickproof.report.matrix import Matrix, Row, write_matrix
from tickproof.report.page import Link

_PASSED = "Every check that applies passes."


def write_stage(
    stage: Judgement, title: str, rows: Sequence[Row], checks: Sequence[Check], out: Path | None
) -> Path:
    """Write the page of a judged bundle, by default into its folder."""
    lacks = ", ".join(name.replace("_", " ") for name in stage.lacks())
    facts = {"digest": stage.digest or "none", "acceptance lacks": lacks or "nothing"}
    verdict = cast("Status", stage.verdict)
    matrix = Matrix(title, verdict, stage.reason, stage.engine, rows, checks, facts, TITLES)
    return write_matrix(matrix, out or stage.folder / REPORT)


def cell_of(printed: Mapping[str, Any]) -> Check:
    """Make a cell of a check as `--json` prints it."""
    return Check(printed["name"], printed["status"], printed["reason"])


def assess_row(stage: Judgement, row: Row, page: PurePath, checks: Sequence[Check]) -> Assessment:
    """Head the page of one row, at `page` within the bundle, as the bundle judged it."""
    top = PurePosixPath(*[".."] * len(page.parent.parts), REPORT)
    pick = {"row": row.name, **({"check": row.caught_by} if row.caught_by else {})}
    title = row.title or row.name
    return Assessment(
        row.verdict,
        next((it.reason for it in checks if it.status == row.verdict != "pass"), _PASSED),
        checks=checks,
        title=f"{row.note}: {title}" if row.note else title,
        links=[Link(f"Back to the {stage.stage}", top, pick)],
        titles=TITLES,
    )


def as_negative(assessment: Assessment, row: Row, reason: str) -> Assessment:
    """Head a negative control's page. Whether it was caught or not, something has failed."""
    check = title_of(row.caught_by or "").lower()
    outcome = {
        "pass": f"The check `{check}` caught it, as it must.",
        "fail": f"The check `{check}` must catch it, and did not.",
    }.get(row.verdict, f"It is not known whether the check `{check}` catches it.")
    return replace(
        assessment,
        verdict="blocked" if row.verdict == "blocked" else "fail",
        reason=reason,
        title=f"Negative control: {row.title}",
        note=f"`{row.name}` is made to go wrong. {outcome}",
    )
