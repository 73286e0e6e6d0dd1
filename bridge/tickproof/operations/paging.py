"""Returns a long list a page at a time, or writes all of it to a file."""

import json
from pathlib import Path
from typing import Annotated, Any

from tickproof.errors import BadInput
from tickproof.files import write_atomic
from tickproof.operations.context import Context
from tickproof.operations.declarations import declarations
from tickproof.operations.display import Document, Lines
from tickproof.operations.params import Arg

PAGE_CHARACTERS = 12_000

Out = Annotated[Path | None, Arg("Write every result to this JSON file, and return a summary.")]


def listing(context: Context, op: str, args: dict[str, Any], out: Path | None) -> Document:
    """Call an operation whose list has the operation's name, such as `entities`."""
    if out:
        return _written(everything(context, op, args), op, out)
    return _page(context, context.call(op, args), op, args)


def unpaged(args: dict[str, Any]) -> dict[str, Any]:
    """The arguments that ask for the whole list."""
    return {name: value for name, value in args.items() if name not in ("offset", "limit")}


def own_listing(
    context: Context, whole: Document, key: str, args: dict[str, Any], out: Path | None
) -> Document:
    """Like `listing`, for a list under `key` that the bridge has made from the server's."""
    start, total = args.get("offset", 0), len(whole[key])
    end = start + args.get("limit", total)
    if start < 0 or args.get("limit", 1) < 1:
        fix = "Give --offset 0 or more, and --limit 1 or more."
        raise BadInput("There is no such page.", fix=fix, code="bad_argument")
    position = {"total": total, "next_offset": end if end < total else None}
    page = {**whole, key: whole[key][start:end], **position}
    return _written(page, key, out) if out else _page(context, page, key, args)


def _written(whole: Document, key: str, out: Path) -> Document:
    write_atomic(out, json.dumps(whole) + "\n")
    return {"file": out, "total": len(whole[key]), "receipt": whole["receipt"]}


def _page(context: Context, page: Document, key: str, args: dict[str, Any]) -> Document:
    if context.for_model or "limit" not in args:
        _shorten(page, key, args.get("offset", 0))
    if cursor := _cursor(page):
        [(name, position)] = cursor.items()
        of = f" of {page['total']:,}" if "total" in page else ""
        page["note"] = (
            f"These are {len(page[key]):,}{of}. Go on with --{name} {position}, "
            "or write them all to a file with --out."
        )
    return page


def everything(context: Context, op: str, args: dict[str, Any]) -> Document:
    """All pages as one, or as many results as `limit` asks for."""
    if "limit" in args:
        return context.call(op, args)
    args = {**args, "limit": declarations()[op].params["limit"].max}
    whole = context.call(op, args)
    while cursor := _cursor(whole):
        page = context.call(op, args | cursor)
        whole = {**page, op: whole[op] + page[op]}
    return whole


def footer(result: Document) -> Lines:
    """What to say under a page, or in place of one that went to a file."""
    if "file" in result:
        yield f"Wrote {result['total']:,} to {result['file']}"
    if "note" in result:
        yield result["note"]


def _cursor(page: Document) -> dict[str, int]:
    """The argument that asks for the next page, if there is one."""
    if page.get("more"):
        return {"after": page["next"]}
    return {"offset": page["next_offset"]} if page.get("next_offset") else {}


def _shorten(page: Document, key: str, offset: int) -> None:
    entries, size = page[key], 0
    for count, entry in enumerate(entries):
        size += len(json.dumps(entry))
        if size > PAGE_CHARACTERS and count:
            page[key] = entries[:count]
            if "more" in page:
                page.update(more=True, next=entries[count - 1]["seq"])
            else:
                page["next_offset"] = offset + count
            return
