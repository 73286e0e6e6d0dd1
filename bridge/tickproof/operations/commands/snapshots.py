"""Snapshots, restores and forks of a lab."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from tickproof.errors import BadInput
from tickproof.files import write_atomic
from tickproof.formats.canonical import hash_bytes
from tickproof.operations.common_params import AcceptEula
from tickproof.operations.context import Context
from tickproof.operations.declarations import Mcp
from tickproof.operations.display import Document, Lines, Table
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import keys, returns

_OUT = "The file to write. A .litematic, .schem, .nbt or .snbt gets a structure instead."
_STRUCTURES = (".litematic", ".schem", ".nbt", ".snbt")


def _show_snapshot(result: Document) -> Lines:
    yield (
        f"{result['blocks']} blocks and {result['entities']} entities of {result['engine']} "
        f"at tick {result['time']}, in tick order {result['order_hash']}, are in {result['file']}"
    )
    moving = [f"{n} {what.replace('_', ' ')}" for what, n in result["in_motion"].items() if n]
    yield f"In motion: {', '.join(moving) or 'nothing'}."
    yield f"Not captured: {'; '.join(result['not_captured'])}."


_SNAPSHOT_RESULT = returns(
    **keys("string", "file sha256 dimension engine minecraft instance"),
    **keys("string", "order_hash blocks_sha256 entities_sha256 state_sha256"),
    **keys("integer", "time blocks entities"),
    frozen="boolean",
    day_time="integer|null",
    in_motion="object",
    not_captured="string[]",
    receipt="Receipt",
)


@operation(
    "snapshot",
    group="state",
    writes=False,
    needs="connection",
    examples=[
        "snapshot --out ready.jsonl",
        "snapshot --out door.litematic --corner 0 -60 0 --opposite 9 -50 9",
    ],
    show=_show_snapshot,
)
def snapshot(
    context: Context, *, out: Annotated[Path, Arg(_OUT)], **args: Any
) -> Annotated[Document, _SNAPSHOT_RESULT]:
    """Save one instant of a box or a dimension, with its entities in tick order."""
    from tickproof.snapshots.transfer import download

    offer = context.call("snapshot", args)
    taken = download(context.client(), offer)
    data, meta = taken.data, msgspec.structs.asdict(taken.meta)
    if out.suffix.lower() in _STRUCTURES:
        from tickproof.snapshots.as_structure import as_structure
        from tickproof.structures.writing import encode_structure

        data = encode_structure(as_structure(taken), out)
        meta["not_captured"] = [*meta["not_captured"], "in a structure, operators and all ticks"]
    write_atomic(out, data)
    about = {"file": out, "sha256": hash_bytes(data), "dimension": taken.header.dimension}
    return {**about, **meta, "receipt": offer["receipt"]}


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
) -> Annotated[object, returns("restore", receipt="Receipt|null")]:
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


def _show_fork(result: Document) -> Lines:
    rows = [(it["lab"], it["engine"], it["verdict"], it["run"]) for it in result["labs"]]
    yield Table(("lab", "engine", "restore", "run"), rows)
    yield f"{result['verdict']}: {result['reason']}"
    save = result["source_save"]
    if save["before"] is None:
        yield "The source's save is out of reach, and was not hashed."
    elif save["before"] == save["after"]:
        yield f"The source's save is unchanged: {save['after']}"
    else:
        yield "The source's save changed meanwhile. A fork only reads it, but its server may save."


_FORK_RESULT = returns(
    **keys("string", "verdict reason source order_hash"),
    in_motion="object",
    source_save="object",
    labs="object[]",
)


@operation(
    "fork",
    group="state",
    mcp=Mcp("snapshot"),
    writes=True,
    needs="lab",
    examples=["fork 3", "fork --lab rom --name trial"],
    show=_show_fork,
)
def fork(
    context: Context,
    count: Annotated[int, Arg("How many labs to make.", min=1, max=64)] = 1,
    *,
    name: Annotated[
        str | None, Arg("They are NAME-1, NAME-2 and so on. Default: LAB-fork.")
    ] = None,
    engine: Annotated[
        Literal["sim", "fabric", "container"] | None, Arg("Their engine. Default: the source's.")
    ] = None,
    accept_eula: AcceptEula = False,
) -> Annotated[Document, _FORK_RESULT]:
    """Make independent labs in the state of a running one, which is only read."""
    from tickproof.labs import LabOptions
    from tickproof.snapshots.fork import fork as fork_lab

    source = context.lab()
    options = LabOptions(engine) if engine and engine != source.engine else source.options
    options = replace(options, accept_eula=accept_eula or options.accept_eula)
    names = [f"{name or f'{source.name}-fork'}-{number + 1}" for number in range(count)]
    forked = fork_lab(source, names, options, progress=context.progress)
    _, restored = forked.labs[0]  # One snapshot, so one verdict.
    return {
        "verdict": restored.verdict,
        "reason": restored.reason,
        "source": source.name,
        "order_hash": forked.snapshot.meta.order_hash,
        "in_motion": forked.snapshot.meta.in_motion,
        "source_save": {"before": forked.save_before, "after": forked.save_after},
        "labs": [lab.describe() | {"verdict": it.verdict} for lab, it in forked.labs],
    }
