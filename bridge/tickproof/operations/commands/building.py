"""Placing a structure file in a lab."""

from pathlib import Path
from typing import Annotated, Any

from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns
from tickproof.operations.structure_params import REPORT, DataVersion, WithoutMobs, report_in


def _show(result: Document) -> Lines:
    counts = result["placed"], len(result["uuids"]), result["ticks"]
    yield "placed {}, entities {}, scheduled ticks {}".format(*counts)
    yield from report_in(result).history()
    yield from report_in(result).unknown()


@operation(
    "place",
    group="act",
    writes=True,
    needs="connection",
    examples=["place door.litematic 0 -60 0", "place door.nbt 0 -60 0 --mode paste"],
    show=_show,
    without=["blocks", "packed", "ticks", "entities"],
)
def place(
    context: Context,
    file: Annotated[Path, Arg("A .litematic, .schem, .nbt or .snbt file.")],
    origin: Annotated[tuple[int, int, int], Arg("Where its lowest corner goes.")],
    *,
    without_mobs: WithoutMobs = False,
    data_version: DataVersion = None,
    **args: Any,
) -> Annotated[Document, returns("place", "spawn", ticks="integer", receipt="Receipt", **REPORT)]:
    """Place a structure file whole or not at all: its blocks, scheduled ticks and entities.

    It loads the chunks that the file needs, and brings older data up to 26.2.
    """
    from tickproof.fixtures.runnable import require_runnable
    from tickproof.nbt.structure import shifted
    from tickproof.structures import support
    from tickproof.structures.placed import OVERWORLD, PlacedStructure
    from tickproof.structures.reading import read_structure

    structure = read_structure(file, data_version=data_version)
    if without_mobs:
        structure = support.without_mobs(structure)
    where = {key: args[key] for key in args.keys() & {"dimension"}}
    build = PlacedStructure.of(structure, origin, where.get("dimension") or OVERWORLD)
    require_runnable(build.report, context.client().call("state").value["engine"], file)
    # Loading raises the revision, so a caller who states one loads the chunks beforehand.
    if args.get("expect_revision") is None and (box := support.occupied(structure)):
        corners = {"corner": shifted(box.low, origin), "opposite": shifted(box.high, origin)}
        context.client().call("load", corners | where)
    done = context.call("place", build.place_args() | args)
    return {**done, "ticks": len(build.ticks), **vars(build.report)}
