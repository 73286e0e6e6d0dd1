"""The server's lists of blocks, entities and containers, paged."""

from pathlib import Path
from typing import Annotated, Any

from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, Table, short, stacks
from tickproof.operations.operation import operation
from tickproof.operations.paging import Out, everything, footer, listing
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns


def _show_blocks(result: Document) -> Lines:
    if "blocks" in result:
        rows = [
            [[x, y, z], short(result["palette"][index]) + "".join(nbt)]
            for x, y, z, index, *nbt in result["blocks"]
        ]
        yield Table(["pos", "block"], rows)
    yield from footer(result)
    if "picture" in result:
        yield f"Picture: {result['picture']}"


@operation(
    "blocks",
    group="look",
    writes=False,
    needs="connection",
    examples=["blocks", "blocks --corner 0 -64 0 --opposite 15 -50 15 --picture machine.png"],
    show=_show_blocks,
)
def blocks(
    context: Context,
    *,
    picture: Annotated[Path | None, Arg("Also draw the box as a PNG, with coordinates.")] = None,
    out: Out = None,
    **args: Any,
) -> Annotated[Document, returns("blocks?", "Listing", picture="string?")]:
    """The blocks other than air in a box, as a list or also as a picture."""
    result = listing(context, "blocks", args, out)
    if picture is None:
        return result
    from tickproof.operations.picture.sheet import save_picture

    is_whole = len(result.get("blocks", ())) == result["total"] and "palette" in result
    box = {key: value for key, value in args.items() if key not in ("offset", "limit", "nbt")}
    save_picture(result if is_whole else everything(context, "blocks", box), picture)
    return {**result, "picture": picture}


def _show_entities(result: Document) -> Lines:
    if "entities" in result:
        entities = [{**entity, "type": short(entity["type"])} for entity in result["entities"]]
        asked = [key for key in ("vehicle", "values", "nbt") if any(e.get(key) for e in entities)]
        keys = ["order", "uuid", "type", "pos", "vel", *asked]
        yield Table(keys, [[entity.get(key) for key in keys] for entity in entities])
    yield from footer(result)


@operation(
    "entities",
    group="look",
    writes=False,
    needs="connection",
    examples=["entities --type minecart", "entities --nbt --out entities.json"],
    show=_show_entities,
)
def entities(
    context: Context, *, out: Out = None, **args: Any
) -> Annotated[Document, returns("entities?", "Listing")]:
    """Entities other than players, in true tick order."""
    return listing(context, "entities", args, out)


def _show_containers(result: Document) -> Lines:
    if "containers" in result:
        rows = [
            [short(it.get("block") or it["type"]), it["pos"], it.get("uuid"), stacks(it["items"])]
            for it in result["containers"]
        ]
        yield Table(["container", "pos", "uuid", "items"], rows)
    yield from footer(result)


@operation(
    "containers",
    group="look",
    writes=False,
    needs="connection",
    examples=["containers", "containers --out containers.json"],
    show=_show_containers,
)
def containers(
    context: Context, *, out: Out = None, **args: Any
) -> Annotated[Document, returns("containers?", "Listing")]:
    """What the container blocks and container entities in a box hold."""
    return listing(context, "containers", args, out)
