"""Restores the source's snapshot in the experiment lab, and provokes six faults there."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tickproof.client import Client
from tickproof.formats.gate import EXPERIMENT, SOURCE
from tickproof.formats.snapshot import Snapshot
from tickproof.harness.gate.bench import Bench
from tickproof.snapshots import restore
from tickproof.snapshots.transfer import upload

_CARRIER = "minecraft:chest_minecart"


def perform(bench: Bench) -> None:
    """Leave both snapshots for the gate to compare, whatever the server says of them."""
    instance = bench.labs[EXPERIMENT].instance
    with bench.run(SOURCE, "source") as source:
        ready = bench.snapshot(source, "source")
        with bench.run(EXPERIMENT, "restore", phase="restore") as client:
            client.call("state", call_id="clock-before")
            restore(client, ready, apply=True, clear=True, instance=instance)
            client.call("state", call_id="clock-after")
            bench.snapshot(client, "restored")
        bench.snapshot(source, "source-after")
    with bench.run(EXPERIMENT, "faults", phase="restore") as client:
        _provoke(bench, client)


def _provoke(bench: Bench, client: Client) -> None:
    # Entities of our own, since a fixture need not have any.
    x, y, z = bench.spare
    items = '[{Slot:0b,id:"minecraft:stone",count:3}]'
    carriers = [
        f'{{id:"{_CARRIER}",Pos:[{x + 0.5}d,{y + up}d,{z + 0.5}d],Items:{items}}}' for up in (0, 2)
    ]
    *_, last = client.call("spawn", {"entities": carriers, **bench.where}).value["uuids"]
    sound = bench.snapshot(client, "faults-before")
    usual = {"apply": True, "replace": True, "instance": bench.labs[EXPERIMENT].instance}
    for fault, data, args in _faults(sound, last, bench.labs[SOURCE].instance):
        client.call("restore", {**usual, **args, "transfer": upload(client, data)}, call_id=fault)
    bench.snapshot(client, "faults-after")
    box = {"corner": [x, y, z], "opposite": [x, y + 2, z]}
    client.call("discard", {"types": [_CARRIER], **box, **bench.where})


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
