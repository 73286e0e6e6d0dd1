"""Restores the source's snapshot in the experiment lab, and provokes six faults there."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tickproof.acceptance.gate.context import GateContext
from tickproof.client import Client
from tickproof.formats.gate import EXPERIMENT, SOURCE
from tickproof.formats.snapshot import Snapshot
from tickproof.snapshots import restore
from tickproof.snapshots.transfer import upload

_CARRIER = "minecraft:chest_minecart"


def perform(context: GateContext) -> None:
    """Leave both snapshots for the gate to compare, whatever the server says of them."""
    instance = context.labs[EXPERIMENT].instance
    with context.run(SOURCE, "source") as source:
        ready = context.snapshot(source, "source")
        with context.run(EXPERIMENT, "restore", phase="restore") as client:
            client.call("state", call_id="clock-before")
            restore(client, ready, apply=True, clear=True, instance=instance)
            client.call("state", call_id="clock-after")
            context.snapshot(client, "restored")
        context.snapshot(source, "source-after")
    with context.run(EXPERIMENT, "faults", phase="restore") as client:
        _provoke(context, client)


def _provoke(context: GateContext, client: Client) -> None:
    # Entities of our own, since a fixture need not have any.
    x, y, z = context.spare
    items = '[{Slot:0b,id:"minecraft:stone",count:3}]'
    carriers = [
        f'{{id:"{_CARRIER}",Pos:[{x + 0.5}d,{y + up}d,{z + 0.5}d],Items:{items}}}' for up in (0, 2)
    ]
    *_, last = client.call("spawn", {"entities": carriers, **context.where}).value["uuids"]
    sound = context.snapshot(client, "faults-before")
    usual = {"apply": True, "replace": True, "instance": context.labs[EXPERIMENT].instance}
    for fault, data, args in _faults(sound, last, context.labs[SOURCE].instance):
        client.call("restore", {**usual, **args, "transfer": upload(client, data)}, call_id=fault)
    context.snapshot(client, "faults-after")
    box = {"corner": [x, y, z], "opposite": [x, y + 2, z]}
    client.call("discard", {"types": [_CARRIER], **box, **context.where})


def _faults(
    sound: Snapshot, victim: str, other_instance: str
) -> Iterator[tuple[str, bytes, dict[str, Any]]]:
    def edited(old: str, new: str) -> bytes:
        entities = [
            replace(it, type=it.type.replace(old, new), nbt=it.nbt.replace(old, new))
            if it.uuid == victim
            else it
            for it in sound.entities
        ]
        return sound.edited(entities=entities).data

    *lines, one, other, meta = sound.data.splitlines(keepends=True)
    yield "summon_refusal", edited(_CARRIER, "minecraft:no_such_entity"), {}
    yield "duplicate_pre_existing", sound.data, {"replace": False}
    yield "wrong_endpoint", sound.data, {"instance": other_instance}
    # The game drops an item in a slot that the container lacks, and a key that it does not know.
    yield "inventory_mutation_order_hash", edited("Slot:0b", "Slot:40b"), {}
    yield "corrupt_metadata", b"".join([*lines, other, one, meta]), {}
    yield "partial_failure", edited("Items:", "Invented:1b,Items:"), {}
