"""Snapshots and restores, on any engine. Every fault is provoked by an input."""

import base64
import dataclasses
import hashlib
import random
import zlib

import pytest
from msgspec.structs import replace

from tests.support.plot import CART, CORNER, OPPOSITE, SPOT, at, words
from tickproof.client import Refused
from tickproof.snapshots import restore, take
from tickproof.snapshots.transfer import upload

CHEST = at(SPOT, 3)
STONE = 'Items:[{Slot:0b,id:"minecraft:stone",count:1}]'
RIDER = 'Passengers:[{id:"minecraft:minecart",Pos:[106.5d,1d,106.5d]}]'
FAR = (400, 1, 400)


def snap(plot):
    return take(plot.client, CORNER, OPPOSITE)


def apply(plot, snapshot, **args):
    return restore(plot.client, snapshot, apply=True, instance=plot.lab.instance, **args)


def send(plot, data, **args):
    """Restore bytes that the bridge itself would not send."""
    return plot.call("restore", transfer=upload(plot.client, data), **args)


def everything(plot):
    """What a restore that fails must leave as it was: all chunks, the clock and the operators."""
    whole = take(plot.client)
    return whole.data.rpartition(b'{"kind":"meta"')[0], whole.meta.frozen


def with_entity(snapshot, index, old, new, **fields):
    entities = list(snapshot.entities)
    assert old in entities[index].nbt
    entities[index] = replace(entities[index], nbt=entities[index].nbt.replace(old, new), **fields)
    return snapshot.edited(entities=entities)


@pytest.fixture
def scene(plot):
    """Three carts, a chest and a lever, with carts outside the plot between them in tick order."""
    plot.place({at(SPOT, dy=-1): "stone", SPOT: "lever[face=floor]"})
    plot.call("place", blocks=[{"pos": CHEST, "state": "chest", "nbt": f"{{{STONE}}}"}])
    for step in range(3):
        plot.cart(at(SPOT, 4 - 2 * step, dz=4), f"NoGravity:1b,{STONE}")
        plot.cart(at(CORNER, -3, dz=2 * step), "NoGravity:1b")
    return snap(plot)


def disturb(plot):
    plot.place({SPOT: "air", at(SPOT, dy=3): "glass"})
    plot.cmd(f"data merge block {words(CHEST)} {{Items:[]}}")
    plot.call("operator.aim", yaw=12, pitch=3)


def test_a_snapshot_lists_its_box_in_tick_order(plot, scene):
    listed = plot.call("entities", corner=CORNER, opposite=OPPOSITE)
    assert [it.uuid for it in scene.entities] == [it["uuid"] for it in listed["entities"]]
    joined = ":".join(it.uuid for it in scene.entities).encode()
    assert scene.meta.order_hash == hashlib.sha256(joined).hexdigest()[:16]
    assert [it.pos for it in scene.blocks] == [at(SPOT, dy=-1), SPOT, CHEST]
    assert "minecraft:stone" in scene.blocks[-1].nbt
    assert [it.name for it in scene.operators] == ["Tester"]
    assert (scene.meta.frozen, scene.meta.engine) == (True, plot.call("state")["engine"])
    assert "loaded entities: 3" in scene.meta.not_captured[0]
    assert len(take(plot.client).entities) == 6
    assert scene.edited().data == scene.data


def test_a_snapshot_needs_a_loaded_box_of_bounded_size(plot):
    assert plot.refusal("snapshot", corner=FAR, opposite=FAR).code == "not_loaded"
    assert plot.refusal("snapshot", corner=CORNER, opposite=(9999, 0, 9999)).code == "bad_argument"


def test_a_dry_run_is_the_default_and_writes_nothing(plot, scene):
    disturb(plot)
    before = everything(plot)
    done = restore(plot.client, scene, replace=True)
    assert done.verdict == "dry-run"
    assert done.plan == {"blocks": 3, "removed": 3, "added": 3, "chunks": 0}
    assert everything(plot) == before


@pytest.mark.parametrize("transport", ["websocket", "rcon"])
def test_a_restore_brings_all_back_and_logs_its_proof(plot, scene, transport):
    disturb(plot)
    cursor = plot.cursor()
    with plot.lab.client(transport) as client:
        done = restore(client, scene, apply=True, replace=True, instance=plot.lab.instance)
        assert take(client, CORNER, OPPOSITE).meta.state_sha256 == scene.meta.state_sha256
    (event,) = plot.events(cursor, "restore")
    logged = event["data"]
    assert (done.verdict, logged["verdict"], logged["sha256"]) == ("ok", "ok", scene.sha256)
    assert logged["found"] == logged["expected"]
    assert logged["found"]["entities_sha256"] == scene.meta.entities_sha256
    changes = plot.events(cursor, "block_change", "inventory_change", "entity_added")
    assert {change["cause"] for change in changes} == {done.receipt["first_seq"]}


def test_in_the_restore_phase_one_event_stands_for_the_changes(plot, scene):
    disturb(plot)
    plot.call("phase", phase="restore")
    cursor = plot.cursor()
    assert apply(plot, scene, replace=True).verdict == "ok"
    plot.cmd(f"tp {scene.entities[0].uuid} {words(SPOT)}")
    told = plot.events(cursor, "restore", "block_change", "entity_added", "entity_teleported")
    assert [event["type"] for event in told] == ["restore", "entity_teleported"]


@pytest.mark.parametrize("clock", ["freeze", "unfreeze"])
def test_the_tick_state_is_kept(plot, scene, clock):
    plot.call(clock)
    assert apply(plot, scene, replace=True).verdict == "ok"
    assert plot.call("state")["frozen"] == (clock == "freeze")


def test_riders_and_emoji_survive_in_their_own_tick_order(plot):
    plot.cart(at(SPOT, 6, dz=6), f'CustomName:"🚂 é\\u0000",NoGravity:1b,{RIDER}')
    plot.cart(SPOT, "NoGravity:1b")
    plot.call("step", ticks=3)
    taken = snap(plot)
    vehicle, rider, alone = taken.entities
    assert rider.vehicle == vehicle.uuid
    assert "🚂 é" in vehicle.nbt

    reordered = taken.edited(entities=[rider, alone, vehicle])
    assert apply(plot, reordered, replace=True).verdict == "ok"
    assert snap(plot).entities == [rider, alone, vehicle]


def test_a_snapshot_larger_than_a_piece_survives(plot, tmp_path):
    noise = random.Random(1)
    for _ in range(30):
        name = base64.b64encode(noise.randbytes(30_000)).decode()
        plot.cart(SPOT, f'CustomName:"{name}"')
    trips = plot.client.round_trips
    taken = snap(plot)
    assert plot.client.round_trips - trips > 1
    plot.call("discard", types=[CART])
    file = tmp_path / "large.jsonl"
    file.write_bytes(taken.data.replace(b"Air:300s", b"Air:299s", 1))
    damaged = apply(plot, file)
    assert (damaged.fault, damaged.receipt, snap(plot).entities) == ("corrupt_metadata", None, [])

    file.write_bytes(taken.data)
    assert apply(plot, file).verdict == "ok"
    assert snap(plot).entities == taken.entities


def test_chunks_are_loaded_for_a_restore_and_released_if_it_fails(plot):
    plot.call("load", corner=FAR, opposite=FAR)
    plot.cart(FAR, "NoGravity:1b")
    far = take(plot.client, FAR, FAR)
    plot.call("discard", types=[CART])
    plot.cmd(f"forceload remove {FAR[0]} {FAR[2]}")
    forced = plot.cmd("forceload query")["result"]

    assert restore(plot.client, far).plan["chunks"] == 1
    assert apply(plot, with_entity(far, 0, "{", "{Abc:1b,")).verdict == "failed"
    assert plot.cmd("forceload query")["result"] == forced
    assert apply(plot, far).verdict == "ok"
    assert take(plot.client, FAR, FAR).entities == far.entities
    plot.call("discard", types=[CART])
    plot.cmd(f"forceload remove {FAR[0]} {FAR[2]}")


def test_pending_updates_go_only_with_a_verified_restore(plot, scene):
    plot.place({at(SPOT, -1, -1): "stone", at(SPOT, -1): "stone_button[face=floor]"})
    plot.call("use", pos=at(SPOT, -1))
    pressed = snap(plot)
    assert pressed.meta.in_motion["pending_updates"] == 1

    assert apply(plot, with_entity(scene, 0, "{Air", "{Abc:1b,Air"), replace=True).rolled_back
    assert snap(plot).pending == pressed.pending
    assert apply(plot, scene, replace=True).verdict == "ok"
    assert snap(plot).pending == []
    assert apply(plot, pressed, replace=True).verdict == "unverified"


def test_a_tick_that_a_restore_dropped_is_not_the_cause_of_a_later_one(plot):
    plot.place({at(SPOT, dy=-1): "stone", SPOT: "stone_button[face=floor]"})
    released = snap(plot)
    plot.call("use", pos=SPOT)
    assert apply(plot, released).verdict == "ok"
    again = plot.client.call("use", {"pos": SPOT}).receipt
    event = plot.call("step", ticks=30, until="block_change")["event"]

    assert plot.call("why", seq=event["seq"])["call"] == again.call


def test_a_moving_piston_is_neither_overwritten_nor_vouched_for(plot, scene):
    plot.place({at(SPOT, dy=5): "piston[facing=up]"})
    plot.place({at(SPOT, 1, 5): "redstone_block"}, mode="quiet")
    plot.call("step", ticks=1)
    moving = snap(plot)
    assert (moving.meta.in_motion["moving_blocks"], moving.pending) == (1, [])
    assert apply(plot, scene, replace=True).fault == "in_motion"
    plot.call("step", ticks=5)
    assert apply(plot, moving, replace=True).verdict in {"unverified", "failed"}


def unknown_type(scene):
    return with_entity(scene, 1, "", "", type="minecraft:no_such_cart"), {"replace": True}


def unknown_block(scene):
    return scene.edited(blocks=[replace(scene.blocks[0], state="no_such")]), {"replace": True}


def item_in_no_slot(scene):
    return with_entity(scene, 1, "Slot:0b", "Slot:40b"), {"replace": True}


def data_that_is_dropped(scene):
    return with_entity(scene, 2, "{Air", "{Abc:1b,Air"), {"replace": True}


def entity_outside_the_box(scene):
    pos = (92.5, *scene.entities[2].pos[1:])
    return with_entity(scene, 2, "Pos:[100.5d", "Pos:[92.5d", pos=pos), {"replace": True}


def entity_twice(scene):
    return scene.edited(entities=[*scene.entities, scene.entities[0]]), {"replace": True}


def rider_that_is_not_in_its_vehicle(scene):
    return with_entity(scene, 1, "", "", vehicle=scene.entities[0].uuid), {"replace": True}


@pytest.mark.parametrize(
    ("spoil", "fault", "rolled_back"),
    [
        (unknown_type, "summon_refusal", None),
        (unknown_block, "summon_refusal", None),
        (lambda scene: (scene, {}), "duplicate_pre_existing", None),
        (lambda scene: (scene, {"instance": "another", "replace": True}), "wrong_endpoint", None),
        (lambda scene: (scene, {"folder": "elsewhere", "replace": True}), "wrong_endpoint", None),
        (item_in_no_slot, "inventory_mutation_order_hash", True),
        (entity_twice, "corrupt_metadata", None),
        (rider_that_is_not_in_its_vehicle, "corrupt_metadata", None),
        (data_that_is_dropped, "partial_failure", True),
        (entity_outside_the_box, "partial_failure", True),
    ],
)
def test_each_fault_leaves_the_world_as_it_was(plot, scene, spoil, fault, rolled_back):
    snapshot, args = spoil(scene)
    disturb(plot)
    plot.cart(at(CORNER, -6), f"NoGravity:1b,{RIDER}")
    before, cursor = everything(plot), plot.cursor()

    done = restore(plot.client, snapshot, apply=True, **{"instance": plot.lab.instance} | args)

    assert (done.verdict, done.fault, done.rolled_back) == ("failed", fault, rolled_back)
    assert everything(plot) == before
    assert [event["data"]["fault"] for event in plot.events(cursor, "restore")] == [fault]
    if fault == "inventory_mutation_order_hash":
        assert done.found["order_hash"] == done.expected["order_hash"]


def test_an_entity_refused_half_way_is_undone(plot, scene):
    last = scene.entities[-1].uuid
    plot.call("load", corner=FAR, opposite=FAR)
    plot.cmd(f"tp {last} {words(FAR)}")
    plot.cmd(f"forceload remove {FAR[0]} {FAR[2]}")
    before = everything(plot)

    done = apply(plot, scene, replace=True)

    after = everything(plot)
    plot.call("load", corner=FAR, opposite=FAR)
    plot.call("discard", types=[CART])
    plot.cmd(f"forceload remove {FAR[0]} {FAR[2]}")
    if done.verdict == "ok":
        pytest.skip("This engine does not hold on to the UUID of an entity that it has unloaded.")
    assert (done.fault, done.rolled_back, after) == ("partial_failure", True, before)
    assert "After 2 of 3" in done.reason


def test_replace_takes_twins_and_only_clear_takes_strangers(plot, scene):
    plot.call("discard", types=[CART], corner=CORNER, opposite=OPPOSITE)
    plot.cart(at(SPOT, dz=4), "NoGravity:1b")
    assert "one of its type" in apply(plot, scene).reason
    assert apply(plot, scene, replace=True).plan["removed"] == 1

    plot.cart(at(SPOT, dz=5), "NoGravity:1b")
    assert apply(plot, scene, replace=True).fault == "duplicate_pre_existing"
    assert apply(plot, scene, clear=True).verdict == "ok"
    assert len(take(plot.client).entities) == 6


def swapped(lines):
    return [*lines[:-3], lines[-2], lines[-3], lines[-1]]


def edited(old, new):
    return lambda lines: [line.replace(old, new) for line in lines]


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (swapped, "order_hash"),
        (lambda lines: lines[:-1], "meta"),
        (lambda lines: [*lines[:-2], lines[-1]], "entities"),
        (edited(b"count:1", b"count:2"), "_sha256"),
        (edited(b'"yaw":180', b'"yaw":170'), "state_sha256"),
        (edited(b'"kind":"block"', b'"kind":block'), "ine 3"),
    ],
)
def test_a_damaged_file_fails_in_the_bridge_and_in_the_server(plot, scene, tmp_path, damage, told):
    file = tmp_path / "damaged.jsonl"
    file.write_bytes(b"".join(damage(scene.data.splitlines(keepends=True))))
    trips = plot.client.round_trips
    unsent = apply(plot, file, replace=True)
    assert (unsent.fault, plot.client.round_trips) == ("corrupt_metadata", trips)
    assert told in unsent.reason

    sent = send(plot, file.read_bytes(), apply=True, replace=True, instance=plot.lab.instance)
    assert (sent["verdict"], sent["fault"]) == ("failed", "corrupt_metadata")
    assert told in sent["reason"]


def test_the_server_names_an_unknown_version_and_a_missing_dimension(plot, scene):
    assert "version 7" in send(plot, scene.data.replace(b'"version":1', b'"version":7'))["reason"]
    moved = dataclasses.replace(scene, header=replace(scene.header, dimension="no:where"))
    assert restore(plot.client, moved.edited()).fault == "wrong_endpoint"


def test_bad_transfers_are_refused(plot, scene):
    def put(offset, data):
        return {"transfer": "t", "offset": offset, "data": base64.b64encode(data).decode()}

    assert plot.refusal("restore", transfer="never-sent").code == "not_found"
    plot.call("transfer.put", **put(0, zlib.compress(scene.data)[:-9]))
    assert "in order" in plot.refusal("transfer.put", **put(1, b"x")).fix
    assert "zlib" in plot.refusal("restore", transfer="t").message
    assert "base64" in plot.refusal("transfer.put", transfer="t", offset=0, data="?").message
    with pytest.raises(Refused, match="instance"):
        restore(plot.client, scene, apply=True)


def test_an_agent_may_snapshot_but_never_restore(plot, scene):
    token = "tp_" + "s" * 43
    plot.call("token.grant", name="snapper", sha256=hashlib.sha256(token.encode()).hexdigest())
    mine = upload(plot.client, scene.data)
    with plot.lab.client(token=token) as agent:
        assert take(agent, CORNER, OPPOSITE).entities == scene.entities
        refusals = agent.pipeline(
            [
                ("restore", {"transfer": mine}),
                ("transfer.put", {"transfer": "t", "offset": 0, "data": ""}),
                ("transfer.get", {"transfer": mine, "offset": 0}),
            ]
        )
    plot.call("token.revoke", name="snapper")
    assert [it.code for it in refusals] == ["forbidden", "forbidden", "not_found"]
