"""Spawning, listing and discarding entities."""

import hashlib
import uuid

import pytest

from tests.support.plot import CART, SPOT, at, words

ITEMS = (
    'Items:[{Slot:2b,id:"minecraft:diamond",count:7,components:{"minecraft:custom_name":"é😀"}}]'
)


def snbt(dx=0, more="", kind=CART):
    return f'{{id:"{kind}",Pos:[{100.5 + dx}d,1.0d,100.5d]{more and ","}{more}}}'


def uuids(listing):
    return [entity["uuid"] for entity in listing["entities"]]


def test_entities_tick_in_the_order_in_which_they_were_spawned(either):
    spawned = either.call("spawn", entities=[snbt(dx) for dx in (6, 0, 3)])["uuids"]
    listing = either.call("entities")

    assert uuids(listing) == spawned
    assert [entity["pos"][0] for entity in listing["entities"]] == [106.5, 100.5, 103.5]
    assert [entity["order"] for entity in listing["entities"]] == [0, 1, 2]
    assert listing["order_hash"] == hashlib.sha256(":".join(spawned).encode()).hexdigest()[:16]


def test_filters_and_pages(plot):
    first, plain, last = plot.call(
        "spawn", entities=[snbt(0), snbt(3, kind="minecraft:minecart"), snbt(6)]
    )["uuids"]
    page = plot.call("entities", limit=2)

    assert uuids(plot.call("entities", type="chest_minecart")) == [first, last]
    assert uuids(plot.call("entities", uuid=plain)) == [plain]
    assert uuids(plot.call("entities", corner=at(SPOT, dx=5), opposite=at(SPOT, dx=7))) == [last]
    assert (uuids(page), page["total"]) == ([first, plain], 3)
    assert uuids(plot.call("entities", offset=page["next_offset"])) == [last]


def test_data_survives_and_can_be_read_by_path(plot):
    cart = plot.cart(nbt=ITEMS)
    (container,) = plot.call("containers")["containers"]
    (item,) = container["items"]

    assert (container["uuid"], container["type"]) == (cart, CART)
    assert (item["slot"], item["id"], item["count"]) == (2, "minecraft:diamond", 7)
    assert "é😀" in item["components"]
    assert plot.call("entities", path="Items[0].count")["entities"][0]["values"] == ["7"]
    assert plot.call("entities", path="Items[5]")["entities"][0]["values"] == []


def test_the_data_of_an_entity_makes_the_same_entity_again(plot):
    cart = plot.cart(nbt=ITEMS + ",Motion:[0.1d,-0.0d,1.0E-7d]")
    (before,) = plot.call("entities", nbt=True)["entities"]
    plot.call("discard", types=[CART])

    again = f'{{id:"{CART}",{before["nbt"].removeprefix("{")}'
    assert plot.call("spawn", entities=[again])["uuids"] == [cart]
    assert plot.call("entities", nbt=True)["entities"][0]["nbt"] == before["nbt"]


@pytest.mark.parametrize("wrong", [snbt(kind="minecraft:no_such_entity"), "{Pos:[0d,0d,0d]}"])
def test_nothing_is_spawned_if_one_entity_is_wrong(plot, wrong):
    assert plot.refusal("spawn", entities=[snbt(), wrong]).code in {"unsupported", "bad_argument"}
    assert plot.call("entities")["total"] == 0


def test_a_motion_that_is_not_finite_is_ignored_whole(plot):
    plot.cart(nbt="Motion:[double(NaN),0.5d,0d]")

    assert plot.call("entities")["entities"][0]["vel"] == [0, 0, 0]


def test_a_uuid_in_use_is_refused(plot):
    fixed = "UUID:[I;0,0,0,7]"
    assert plot.cart(nbt=fixed) == str(uuid.UUID(int=7))

    plot.refusal("spawn", entities=[snbt(3), snbt(6, fixed)])
    assert plot.call("entities")["total"] == 1


def test_an_entity_is_not_spawned_into_an_unloaded_chunk(plot):
    assert plot.refusal("spawn", entities=[snbt(dx=30_000)]).code == "not_loaded"


def test_ids_can_be_chosen_only_where_the_engine_says_so(plot):
    args = {"entities": [snbt(), snbt(3)], "first_id": 5_000_000}
    if "entity_ids" in plot.call("state")["capabilities"]:
        plot.call("spawn", **args)
        assert [each["id"] for each in plot.call("entities")["entities"]] == [5_000_000, 5_000_001]
    else:
        assert plot.refusal("spawn", **args).code == "unsupported"


def test_a_uuid_seed_that_is_given_again_repeats_no_uuid(plot):
    seen = set()
    for seed in (1, 2, 1):
        seen.update(plot.call("spawn", entities=[snbt()], uuid_seed=seed)["uuids"])
        plot.call("discard", types=[CART])

    assert len(seen) == 3


def test_discard_spills_nothing_and_keeps_to_its_box(plot):
    plot.cart(nbt=ITEMS)
    kept = plot.cart(at(SPOT, dx=5))

    assert plot.call("discard", types=[CART], corner=SPOT, opposite=SPOT)["discarded"] == 1
    assert uuids(plot.call("entities")) == [kept]


def test_a_summoned_entity_joins_the_end_of_the_tick_order(plot):
    first = plot.cart(at(SPOT, dx=5))
    assert plot.cmd(f"summon {CART} {words(SPOT)}")["success"]

    assert uuids(plot.call("entities")).index(first) == 0
    assert plot.call("entities")["total"] == 2
