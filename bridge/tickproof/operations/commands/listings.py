"""The server's lists of blocks, entities and containers, paged."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from tickproof.formats.block_states import block_id, short
from tickproof.operations.block_lists import filtered, matches, merged
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, Table, stacks
from tickproof.operations.operation import operation
from tickproof.operations.paging import Out, everything, footer, listing, own_listing, unpaged
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns


def _extent(box: Sequence[int]) -> str:
    """A box as `3 -60 0..6`."""
    ends = zip(box[:3], box[3:6], strict=True)
    return " ".join(str(low) if low == high else f"{low}..{high}" for low, high in ends)


def _show_blocks(result: Document) -> Lines:
    if "palette" in result:
        boxes = result["boxes"] if "boxes" in result else merged(result["blocks"])
        rows = [
            [_extent(box), short(result["palette"][box[6]]) + "".join(box[7:])] for box in boxes
        ]
        yield Table(["pos", "block"], rows)
    yield from footer(result)
    if "picture" in result:
        yield f"Picture: {result['picture']}"


_BLOCKS = returns(
    "blocks?",
    "Listing",
    boxes="json[][]?: like `blocks`, with the x, y, z of two opposite corners",
    picture="string?",
)


@operation(
    "blocks",
    group="look",
    writes=False,
    needs="connection",
    examples=[
        "blocks",
        "blocks --only hopper --only '*rail'",
        "blocks --corner 0 -64 0 --opposite 15 -50 15 --picture machine.png",
    ],
    show=_show_blocks,
)
def blocks(
    context: Context,
    *,
    only: Annotated[
        Sequence[str], Arg("Keep only such blocks: `lever`, `*rail` or `hopper[facing=west]`.")
    ] = (),
    without: Annotated[Sequence[str], Arg("Leave out such blocks, as a floor of `stone`.")] = (),
    merge: Annotated[
        bool, Arg("Return `boxes` full of one block in place of `blocks`, which is shorter.")
    ] = False,
    picture: Annotated[Path | None, Arg("Also draw the box as a PNG, with coordinates.")] = None,
    out: Out = None,
    **args: Any,
) -> Annotated[Document, _BLOCKS]:
    """The blocks other than air in a box, as a list or also as a picture."""
    if only or without or merge:
        found = everything(context, "blocks", unpaged(args))
        drawn = filtered(found, only, without)
        whole = _as_boxes(drawn) if merge else drawn
        result = own_listing(context, whole, "boxes" if merge else "blocks", args, out)
        if unmatched := _unmatched([*only, *without], found["palette"]):
            result["note"] = f"{unmatched} {result.get('note', '')}".strip()
    else:
        drawn = result = listing(context, "blocks", args, out)
        if picture and (out or len(result["blocks"]) != result["total"]):
            drawn = everything(context, "blocks", unpaged(args) | {"nbt": False})
    if picture is None:
        return result
    from tickproof.operations.picture.sheet import save_picture

    save_picture(drawn, picture)
    return {**result, "picture": picture}


def _as_boxes(listed: Document) -> Document:
    others = {key: value for key, value in listed.items() if key != "blocks"}
    return {"boxes": list(merged(listed["blocks"])), **others}


def _unmatched(patterns: Sequence[str], palette: Sequence[str]) -> str:
    """Say which patterns match nothing, since a misspelt one would pass for a missing block."""
    idle = [it for it in patterns if not any(matches(state, it) for state in palette)]
    if not idle:
        return ""
    present = ", ".join(sorted({short(block_id(state)) for state in palette})) or "only air"
    return f"No block matches {', '.join(idle)}. The box holds {present}."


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
    examples=["containers", "containers --skip-empty", "containers --out containers.json"],
    show=_show_containers,
)
def containers(
    context: Context,
    *,
    skip_empty: Annotated[bool, Arg("Leave out those that hold nothing.")] = False,
    out: Out = None,
    **args: Any,
) -> Annotated[Document, returns("containers?", "Listing")]:
    """What the container blocks and container entities in a box hold."""
    if not skip_empty:
        return listing(context, "containers", args, out)
    whole = everything(context, "containers", unpaged(args))
    whole["containers"] = [each for each in whole["containers"] if each["items"]]
    return own_listing(context, whole, "containers", args, out)
