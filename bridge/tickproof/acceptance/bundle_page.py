"""What the pages of a gate and of a suite share."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from tickproof.acceptance.judgement import Judgement
from tickproof.acceptance.titles import TITLES
from tickproof.evidence import Check, Status
from tickproof.formats.run import REPORT
from tickproof.report.matrix import Matrix, Row, write_matrix


def write_stage(
    stage: Judgement, title: str, rows: Sequence[Row], checks: Sequence[Check], out: Path | None
) -> Path:
    """Write the page of a judged bundle, by default into its folder."""
    lacks = ", ".join(name.replace("_", " ") for name in stage.lacks())
    facts = {"Digest": stage.digest or "none", "Acceptance lacks": lacks or "nothing"}
    verdict = cast("Status", stage.verdict)
    matrix = Matrix(title, verdict, stage.reason, stage.engine, rows, checks, facts, TITLES)
    return write_matrix(matrix, out or stage.folder / REPORT)


def cell_of(printed: Mapping[str, Any]) -> Check:
    """Make a cell of a check as `--json` prints it."""
    return Check(printed["name"], printed["status"], printed["reason"])
