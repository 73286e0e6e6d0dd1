"""What a result says of a build, besides its verdict. This needs no server."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tickproof.formats.expectations import Expectations, read_expectations
from tickproof.formats.run import FOLLOW_UP
from tickproof.tasks.build.cases import Contents
from tickproof.tasks.build.grading import Grade, grade

MOVED = "moved-"
"""How the folder of a trial at another position begins."""


def findings(run_dir: Path, graded: Grade) -> dict[str, Any]:
    """Return the keys that `--json` prints for a trial's run and its grade."""
    return measures(graded, read_expectations(run_dir)) | {
        "elsewhere": list(_elsewhere(run_dir, graded))
    }


def measures(graded: Grade | None, expectations: Expectations | None) -> dict[str, Any]:
    """Return `ticks`, `volume`, `changed` and `cause`. Each is None where it does not apply."""
    found = {key: getattr(graded, key, None) for key in ("ticks", "volume", "changed")}
    failure = expectations and expectations.failure
    if not (graded and graded.results and failure) or graded.checks[0].status != "pass":
        return found | {"cause": None}
    # The cause is that of the block, which says nothing of what a container holds.
    is_block = not isinstance(graded.results[-1].planned.case.expected, Contents)
    return found | {"cause": f"{failure.place}: {failure.cause}" if is_block else None}


def _elsewhere(run_dir: Path, graded: Grade) -> Iterator[dict[str, Any]]:
    for folder in sorted((run_dir / FOLLOW_UP).glob(f"{MOVED}*")):
        moved = grade(folder)
        verdict, reason = moved.verdict, moved.reason
        if replace(moved.trial, origin=graded.trial.origin) != graded.trial:
            verdict, reason = "blocked", "Another build was tried there."
        yield {"origin": moved.trial.origin, "verdict": verdict, "reason": reason}
