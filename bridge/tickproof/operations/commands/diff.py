"""Comparing stored states, without a server."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from tickproof.operations.context import Context
from tickproof.operations.declarations import Mcp
from tickproof.operations.display import Document, Lines, fields, plain
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import keys, returns

_ANSWERS = {"bytes": "same_bytes", "decompressed": "same_decompressed", "state": "same_state"}
_PLACES = ("tick", "chunk", "block", "entity")


def _spaced(place: int | Sequence[int]) -> str:
    return str(place) if isinstance(place, int) else plain(list(place))


def _show(result: Document) -> Lines:
    answers = {name: "same" if result[key] else "different" for name, key in _ANSWERS.items()}
    yield from fields(answers | {key: result[key] for key in ("engines",) if result[key]})
    yield from result["upgrades"]
    if found := result["divergence"]:
        places = [f"{key} {_spaced(found[key])}" for key in _PLACES if found[key] is not None]
        uuid = [found["uuid"]] if found["uuid"] else []
        yield f"First divergence: {', '.join([*places, *uuid, found['path'] or found['field']])}"
        for name, value in (("A", found["left"]), ("B", found["right"])):
            yield f"  {name}: {'nothing' if value is None else value}"


_DIFF_RESULT = returns(
    kind="string",
    **keys("boolean", "same_bytes same_decompressed same_state"),
    divergence="object|null",
    engines="string[]",
    state_hashes="string[]",
    upgrades="string[]",
)


@operation(
    "diff",
    group="state",
    mcp=Mcp("snapshot"),
    writes=False,
    examples=[
        "diff before.jsonl after.jsonl",
        "diff runs/a runs/b",
        "diff a/level.dat b/level.dat",
    ],
    show=_show,
    exit_code=lambda result: 0 if result["same_state"] else 1,
)
def diff(
    _context: Context,
    a: Annotated[
        Path, Arg("A run's folder, a snapshot, a structure, an NBT file or a region file.")
    ],
    b: Annotated[Path, Arg("Another of the same kind.")],
    *,
    ignore_uuids: Annotated[bool, Arg("Match snapshots' entities by tick order alone.")] = False,
) -> Annotated[object, _DIFF_RESULT]:
    """Find the first divergence of two runs, snapshots, structures or NBT files.

    It says separately whether bytes, decompressed bytes and state agree. The exit code is 1 if the
    states differ.
    """
    from tickproof.snapshots.diff import diff as compare

    return compare(a, b, uuids=not ignore_uuids)
