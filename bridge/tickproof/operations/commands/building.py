"""Placing a structure file in a lab."""

from pathlib import Path
from typing import Annotated, Any

from tickproof.operations.context import Context
from tickproof.operations.display import Document
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns


@operation(
    "place",
    group="act",
    writes=True,
    needs="connection",
    examples=["place door.snbt 0 -60 0", "place door.nbt 0 -60 0 --mode paste"],
    without=["blocks"],
)
def place(
    context: Context,
    file: Annotated[Path, Arg("A .litematic, .schem, .nbt or .snbt file.")],
    origin: Annotated[tuple[int, int, int], Arg("Where its lowest corner goes.")],
    **args: Any,
) -> Annotated[Document, returns("place", "spawn", receipt="Receipt")]:
    """Place a structure file: its blocks, then its entities in the file's order."""
    from tickproof.structures.placed import PlacedStructure

    build = PlacedStructure.read(file, origin)
    revision = args.pop("expect_revision", None)
    where = {key: args[key] for key in args.keys() & {"dimension"}}
    calls = [
        {"op": "place", "args": {"blocks": build.blocks, **args}},
        {"op": "spawn", "args": {"entities": build.entities, **where}},
    ]
    done = context.call("batch", {"calls": calls, "expect_revision": revision})
    placed, spawned = (result["value"] for result in done["results"])
    return {**placed, **spawned, "receipt": done["receipt"]}
