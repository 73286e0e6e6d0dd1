"""What the home folder keeps: listing its runs, and freeing space."""

from pathlib import Path
from typing import Annotated, Literal

from tickproof.errors import TickproofError
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, Table
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns


def _size(count: int) -> str:
    from rich.filesize import decimal

    return decimal(count)


def _show_runs(result: Document) -> Lines:
    runs, keys = result["runs"], ["run", "fixture", "engine", "verdict"]
    if not runs:
        yield f"There are no runs in {result['dir']}."
        return
    yield Table([*keys, "size"], [[*map(run.get, keys), _size(run["size"])] for run in runs])
    yield f"The newest {len(runs)} of {result['total']} in {result['dir']}"


_RUNS = returns(
    runs="object[]: each with `run`, `dir`, `lab`, `fixture`, `engine`, `verdict`, `reason` and "
    "`size` in bytes",
    total="integer",
    dir="string",
)


@operation(
    "runs", group="evidence", writes=False, examples=["runs", "runs --limit 5"], show=_show_runs
)
def runs(
    _context: Context, *, limit: Annotated[int, Arg("The most runs to give.", min=1)] = 50
) -> Annotated[Document, _RUNS]:
    """List the runs in the home folder with their verdict and size, the newest first.

    Each verdict is recomputed, as by `verify`. A run that has none yet is `open`.
    """
    from tickproof.home import home
    from tickproof.labs.cleaning import Usage, kept_runs, open_runs

    kept = kept_runs()
    still_open = open_runs(kept)
    listed = [
        _describe(run, is_open=run in still_open) | {"size": Usage.of(run).size}
        for run in kept[:limit]
    ]
    return {"runs": listed, "total": len(kept), "dir": home() / "runs"}


def _describe(folder: Path, *, is_open: bool) -> Document:
    from tickproof.acceptance.stages import judge
    from tickproof.formats.run import RunFolder

    row: Document = {
        "run": folder.name,
        "dir": folder,
        "lab": None,
        "fixture": None,
        "engine": None,
    }
    try:
        info = RunFolder(folder).info()
        row |= {"lab": info.lab, "fixture": info.fixture, "engine": info.engine}
        if is_open:
            return row | {"verdict": "open", "reason": "The run has not been closed."}
        judgement = judge(folder)
    except (TickproofError, OSError) as error:
        return row | {"verdict": "blocked", "reason": str(error)}
    return row | {"verdict": judgement.verdict, "reason": judgement.reason}


def _show_clean(result: Document) -> Lines:
    if not result["items"]:
        yield "There is nothing to remove."
        return
    rows = [(item["kind"], _size(item["size"]), item["path"]) for item in result["items"]]
    yield Table(("kind", "size", "path"), rows)
    if result["removed"]:
        yield f"Removed these, and freed {_size(result['size'])}."
    else:
        yield f"Nothing was removed. Add --yes to remove these and free {_size(result['size'])}."


_CLEANED = returns(
    items="object[]: each with `kind`, `path` and `size` in bytes",
    size="integer",
    removed="boolean: false without `yes`",
)


@operation(
    "clean",
    group="labs",
    writes=True,
    examples=["clean", "clean --only segments --yes", "clean --older-than 7 --yes"],
    show=_show_clean,
)
def clean(
    _context: Context,
    *,
    older_than: Annotated[float, Arg("The days that a run must have lain unchanged.", min=0)] = 30,
    only: Annotated[
        Literal["runs", "labs", "segments"] | None, Arg("Look at this kind alone.")
    ] = None,
    yes: Annotated[bool, Arg("Remove them. Without it they are only listed.")] = False,
) -> Annotated[Document, _CLEANED]:
    """List old runs, stopped labs and spent segments of audit logs. With --yes, remove them.

    An open run and the segments that it needs always stay. So does a lab that runs or has died.
    """
    from tickproof.labs.cleaning import find_removable

    found = [each for each in find_removable(older_than) if only in {None, f"{each.kind}s"}]
    if yes:
        for each in found:
            each.remove()
    return {
        "items": [{"kind": each.kind, "path": each.path, "size": each.size} for each in found],
        "size": sum(each.size for each in found),
        "removed": yes,
    }
