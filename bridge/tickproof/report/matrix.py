"""The page of a suite or a gate: runs against checks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from tickproof.evidence import Check, Status
from tickproof.report.page import Link, href, write_page


@dataclass(frozen=True)
class Row:
    """One run, or one negative control."""

    name: str
    """Unique within the page."""
    verdict: Status
    """For a negative, `pass` means that its named check caught it."""
    cells: Sequence[Check]
    note: str = ""
    caught_by: str | None = None
    """Set for a negative: the check that must fail."""
    report: PurePath | None = None
    """The run's own page, relative to the folder of this one."""
    title: str | None = None
    """What to show in place of the name."""


@dataclass(frozen=True)
class Matrix:
    """A suite or a gate. Its columns are the rows' checks, in order of first appearance."""

    title: str
    verdict: Status
    reason: str
    engine: str
    rows: Sequence[Row]
    checks: Sequence[Check] = ()
    """Checks of the whole, shown on top."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """Anything else for the heading, such as a digest or what acceptance still lacks."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """What to show in place of a check's name."""
    note: str | None = None
    """What the reader must know first."""
    links: Sequence[Link] = ()
    excerpts: Mapping[str, str] = field(default_factory=dict)
    """Texts to show in full, by their file's name."""


def write_matrix(matrix: Matrix, out: Path) -> Path:
    """Write a suite's or a gate's page, and return its path."""
    data = {
        "page": "matrix",
        "title": matrix.title,
        "verdict": matrix.verdict,
        "reason": matrix.reason,
        "engine": matrix.engine,
        "driver": None,
        "facts": dict(matrix.facts),
        "titles": dict(matrix.titles),
        "note": matrix.note,
        "links": [link.to_json() for link in matrix.links],
        "excerpts": dict(matrix.excerpts),
        "checks": [check.without_refs() for check in matrix.checks],
        "rows": [_row(row) for row in matrix.rows],
    }
    return write_page(out, data)


def _row(row: Row) -> dict[str, Any]:
    return {
        "name": row.name,
        "title": row.title or row.name,
        "verdict": row.verdict,
        "note": row.note,
        "caughtBy": row.caught_by,
        "link": row.report and href(row.report),
        "cells": [cell.without_refs() for cell in row.cells],
    }
