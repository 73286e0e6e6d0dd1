"""Looking into the game's files, without a server."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from tickproof.errors import BadInput, TickproofError
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines, Table
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns


def _show(result: Document) -> Lines:
    if "chunks" in result:
        yield Table(("x", "z"), result["chunks"])
        yield f"{len(result['chunks'])} chunks. Print one with --chunk X,Z."
        return
    for match in result["matches"]:
        label = "chunk {},{}: ".format(*match["chunk"]) if "chunk" in match else ""
        yield label + match["snbt"]


@operation(
    "nbt",
    group="state",
    writes=False,
    examples=[
        "nbt world/level.dat Data.LevelName",
        "nbt world/entities/r.0.0.mca Entities[].id",
        "nbt world/region/r.0.-1.mca --chunk 3,-7",
    ],
    show=_show,
)
def print_nbt(
    _context: Context,
    file: Annotated[Path, Arg("Binary NBT, compressed or not, SNBT, or a region (.mca).")],
    path: Annotated[str, Arg("An NBT path, as `data get` takes it.")] = "",
    *,
    chunk: Annotated[str | None, Arg("One chunk of a region, by world chunk X,Z.")] = None,
) -> Annotated[Document, returns(matches="object[]?", chunks="integer[][]?")]:
    """Print an NBT file, or what a path selects in it, as SNBT or JSON.

    For a region file, the path is applied to every chunk. With neither a path nor --chunk, its
    chunks are listed.
    """
    from tickproof import nbt

    selector = nbt.parse_path(path)
    if file.suffix == ".mca" and not path and chunk is None:
        return {"chunks": nbt.Region(file.parent, file.name).positions()}
    matches = [
        origin | {"snbt": nbt.to_snbt(tag, pretty=True), "value": nbt.to_json(tag)}
        for origin, root in _documents(file, chunk)
        for tag in selector.get(root)
    ]
    if not matches:
        fix = "Shorten the path to see what is there."
        raise TickproofError(f"Nothing in {file} matches {path}", fix=fix, code="not_found")
    return {"matches": matches}


def _documents(file: Path, chunk: str | None) -> Iterator[tuple[Document, Any]]:
    """Each root compound to look in, after what a result should say of its origin."""
    from tickproof import nbt
    from tickproof.structures import foreign

    if file.suffix != ".mca":
        if chunk is not None:
            raise BadInput(f"{file} is not a region file.", fix="Leave out --chunk.")
        if (other := foreign.by_content(file)) is not None:
            raise foreign.refusal(file, other)
        yield {}, nbt.load_nbt(file)
        return
    region = nbt.Region(file.parent, file.name)
    if chunk is None:
        yield from (({"chunk": position}, root) for position, root in region.chunks())
        return
    root = region.chunk(*_chunk_position(chunk))
    if root is None:
        raise BadInput(f"{file} has no chunk {chunk}.", fix="Leave out --chunk to list them.")
    yield {}, root


def _chunk_position(text: str) -> tuple[int, int]:
    try:
        x, z = map(int, text.replace(",", " ").split())
    except ValueError:
        raise BadInput(f"{text!r} is not a chunk.", fix="Give X,Z, as in --chunk 3,-7.") from None
    return x, z
