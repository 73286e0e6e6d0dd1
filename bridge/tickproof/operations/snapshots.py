"""Snapshots, restores and forks of a lab."""

from pathlib import Path
from typing import Annotated, Any

import msgspec

from tickproof.errors import BadInput
from tickproof.files import write_atomic
from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines
from tickproof.operations.frame import operation
from tickproof.operations.params import Arg


def _show_snapshot(result: Document) -> Lines:
    yield (
        f"{result['blocks']} blocks and {result['entities']} entities of {result['engine']} at tick "
        f"{result['time']}, in tick order {result['order_hash']}, are in {result['file']}"
    )
    moving = [f"{n} {what.replace('_', ' ')}" for what, n in result["in_motion"].items() if n]
    yield f"In motion: {', '.join(moving) or 'nothing'}."
    yield f"Not captured: {'; '.join(result['not_captured'])}."


@operation(
    "snapshot",
    group="state",
    writes=False,
    needs="connection",
    examples=[
        "snapshot --out ready.jsonl",
        "snapshot --out door.jsonl --corner 0 -60 0 --opposite 9 -50 9",
    ],
    show=_show_snapshot,
)
def snapshot(
    context: Context, *, out: Annotated[Path, Arg("The file to write.")], **args: Any
) -> Document:
    """Save one instant of a box or a dimension, with its entities in tick order."""
    from tickproof.snapshots.transfer import download

    offer = context.call("snapshot", args)
    taken = download(context.client(), offer)
    write_atomic(out, taken.data)
    about = {"file": out, "sha256": offer["sha256"], "dimension": taken.header.dimension}
    return {**about, **msgspec.structs.asdict(taken.meta), "receipt": offer["receipt"]}


def _show_restore(result: Document) -> Lines:
    if plan := result["plan"]:
        yield (
            f"Blocks to write: {plan['blocks']}. Entities to remove: {plan['removed']}, "
            f"to add: {plan['added']}. Chunks to force: {plan['chunks']}."
        )
    engine = f" on {result['receipt']['engine']}" if result["receipt"] else ""
    fault = f" ({result['fault']})" if result["fault"] else ""
    yield f"{result['verdict']}{engine}{fault}: {result['reason']}"
    if result["rolled_back"] is not None:
        yield "The world is as it was." if result["rolled_back"] else "The world is NOT as it was."
    if advice := result["fix"] or (result["verdict"] == "dry-run" and "Pass --apply to write."):
        yield advice


@operation(
    "restore",
    group="state",
    writes=True,
    needs="connection",
    examples=["restore ready.jsonl", "restore ready.jsonl --apply --replace"],
    show=_show_restore,
    without=["transfer"],
)
def restore(
    context: Context,
    file: Annotated[Path, Arg("A snapshot.")],
    *,
    instance: Annotated[
        str | None, Arg("Fail unless the server is this instance. Default: the lab's.")
    ] = None,
    **args: Any,
) -> object:
    """Write a snapshot into a lab, read it back and compare. Without --apply it is a dry run.

    On any failure the world is put back as it was. The verdict is ok, failed, unverified or
    dry-run.
    """
    from tickproof import snapshots

    client = context.client()
    if instance is None and context.uses_lab():
        instance = context.lab().instance
    if instance is None and args.get("apply"):
        raise BadInput(
            "TICKPROOF_URL names no lab, so the destination is unproved.",
            fix="Pass --instance, which `tickproof state` gives.",
        )
    return snapshots.restore(client, file, call_id=context.call_id, instance=instance, **args)
