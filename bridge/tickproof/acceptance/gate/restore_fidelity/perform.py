"""Restores the source's snapshot in the experiment lab, and provokes six faults there."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tickproof.acceptance.gate import restore_fidelity as names
from tickproof.acceptance.gate.context import GateContext, performs
from tickproof.client import Client
from tickproof.formats.gate import EXPERIMENT, SOURCE
from tickproof.formats.snapshot import Snapshot
from tickproof.snapshots import restore
from tickproof.snapshots.transfer import upload

_CART = "minecraft:chest_minecart"


@performs(names.NAME)
def perform(context: GateContext) -> None:
    """Keep both snapshots, so that the judge need not trust the server's own comparison."""
    instance = context.labs[EXPERIMENT].instance
    with context.run(SOURCE, "source") as source:
        ready = context.snapshot(source, names.SOURCE_BEFORE)
        with context.run(EXPERIMENT, names.RESTORE_RUN, phase="restore") as client:
            client.call("state", call_id=names.CLOCK_BEFORE)
            restore(client, ready, apply=True, clear=True, instance=instance)
            client.call("state", call_id=names.CLOCK_AFTER)
            context.snapshot(client, names.RESTORED)
        context.snapshot(source, names.SOURCE_AFTER)
    with context.run(EXPERIMENT, names.FAULTS_RUN, phase="restore") as client:
        _provoke(context, client)


def _provoke(context: GateContext, client: Client) -> None:
    # The faults need entities, and a fixture may have none.
    x, y, z = context.spare
    items = '[{Slot:0b,id:"minecraft:stone",count:3}]'
    carts = [
        f'{{id:"{_CART}",Pos:[{x + 0.5}d,{y + up}d,{z + 0.5}d],Items:{items}}}' for up in (0, 2)
    ]
    *_, last = client.call("spawn", {"entities": carts, **context.where}).value["uuids"]
    valid = context.snapshot(client, names.FAULTS_BEFORE)
    usual = {"apply": True, "replace": True, "instance": context.labs[EXPERIMENT].instance}
    for fault, data, args in _faults(valid, last, context.labs[SOURCE].instance):
        client.call("restore", {**usual, **args, "transfer": upload(client, data)}, call_id=fault)
    context.snapshot(client, names.FAULTS_AFTER)
    box = {"corner": [x, y, z], "opposite": [x, y + 2, z]}
    client.call("discard", {"types": [_CART], **box, **context.where})


def _faults(
    valid: Snapshot, target: str, other_instance: str
) -> Iterator[tuple[str, bytes, dict[str, Any]]]:
    def edited(old: str, new: str) -> bytes:
        entities = [
            replace(it, type=it.type.replace(old, new), nbt=it.nbt.replace(old, new))
            if it.uuid == target
            else it
            for it in valid.entities
        ]
        return valid.edited(entities=entities).data

    *lines, one, other, meta = valid.data.splitlines(keepends=True)
    yield names.SUMMON_REFUSAL, edited(_CART, "minecraft:no_such_entity"), {}
    yield names.DUPLICATE, valid.data, {"replace": False}
    yield names.WRONG_ENDPOINT, valid.data, {"instance": other_instance}
    # The game drops an item in a slot that the container lacks, and a key that it does not know.
    yield names.CHANGED_INVENTORY, edited("Slot:0b", "Slot:40b"), {}
    yield names.CORRUPT_METADATA, b"".join([*lines, other, one, meta]), {}
    yield names.PARTIAL_FAILURE, edited("Items:", "Invented:1b,Items:"), {}
