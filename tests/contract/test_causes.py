"""Causes travel: `why` leads to the call that did it, never to the one that moved the clock."""

import pytest

from tests.support import wire
from tests.support.plot import SPOT, at, words

POWER = at(SPOT, dz=-1)


def command(plot, text):
    return plot.client.call("cmd", {"command": text}).receipt


def why(plot, event):
    answer = plot.call("why", seq=event["seq"])
    chain = answer["chain"]
    assert chain[0] == event
    assert [link["cause"] for link in chain] == [link["seq"] for link in chain[1:]] + [None]
    return answer | {"types": [link["type"] for link in chain]}


def changes_to(plot, after, block):
    return [e for e in plot.events(after, "block_change") if e["data"]["to"].startswith(block)]


def test_a_block_event_keeps_the_first_click_that_booked_it(plot):
    plot.place({SPOT: "note_block"})
    first = plot.client.call("use", {"pos": SPOT}).receipt
    plot.call("use", pos=SPOT)
    step = plot.client.call("step", {"ticks": 1}).receipt
    (note,) = plot.events(first.last_seq, "block_event")
    answer = why(plot, note)

    assert note["during"] == step.call
    assert (answer["origin"], answer["call"], answer["truncated"]) == ("call", first.call, False)
    assert answer["types"] == ["block_event", "block_use", "call"]


def test_a_scheduled_tick_keeps_what_booked_it(plot):
    plot.place({SPOT: "observer[facing=north]"})
    call = command(plot, f"setblock {words(POWER)} stone")
    command(plot, "say something later")
    plot.call("step", ticks=6)
    on, off = changes_to(plot, call.last_seq, "minecraft:observer")

    assert (on["time"], off["time"]) == (call.time + 2, call.time + 4)
    assert why(plot, on)["types"] == ["block_change", "block_tick", "command", "call"]
    assert why(plot, off)["call"] == call.call


def test_a_moving_block_keeps_the_event_that_set_it_moving(plot):
    plot.place({SPOT: "piston[facing=east]", at(SPOT, dx=1): "stone"})
    call = command(plot, f"setblock {words(POWER)} redstone_block")
    plot.call("step", ticks=5)
    (landed,) = changes_to(plot, call.last_seq, "minecraft:stone")

    assert landed["data"]["pos"] == list(at(SPOT, dx=2))
    assert why(plot, landed)["call"] == call.call
    assert why(plot, landed)["types"][-3:] == ["block_event", "command", "call"]


def test_a_falling_block_keeps_its_cause_until_it_lands(plot):
    plot.place({SPOT: "stone", at(SPOT, dy=4): "stone", at(SPOT, dy=5): "sand"})
    call = command(plot, f"setblock {words(at(SPOT, dy=4))} air")
    plot.call("step", ticks=40)
    (landed,) = changes_to(plot, call.last_seq, "minecraft:sand")

    assert landed["data"]["pos"] == list(at(SPOT, dy=1))
    assert why(plot, landed)["call"] == call.call


def test_a_pushed_cart_keeps_its_push_into_the_void(plot):
    plot.place({SPOT: "piston[facing=east]", at(SPOT, 1, -1): "stone"})
    plot.cart(at(SPOT, dx=1))
    plot.call("step", ticks=20, until="rest")
    push = command(plot, f"setblock {words(POWER)} redstone_block")
    plot.call("step", ticks=24)
    command(plot, f"setblock {words(POWER)} air")
    answer = why(plot, plot.call("step", ticks=400, until="entity_removed")["event"])
    (left,) = plot.events(push.last_seq, "entity_exit")

    assert answer["call"] == why(plot, left)["call"] == push.call
    assert answer["types"][:2] == ["entity_removed", "entity_pushed"]
    assert answer["types"][-3:] == ["block_event", "command", "call"]
    assert answer["chain"][1]["data"]["by"] == "piston"


def test_a_cart_falls_because_its_floor_went(plot):
    plot.place({at(SPOT, dy=-1): "stone"})
    plot.cart()
    plot.call("step", ticks=20, until="rest")
    call = command(plot, f"setblock {words(at(SPOT, dy=-1))} air")

    assert why(plot, plot.call("step", ticks=50, until="entity_exit")["event"])["call"] == call.call


def test_a_cart_that_a_command_set_moving_keeps_that_command(plot):
    cart = plot.cart(nbt="NoGravity:1b")
    call = command(plot, f"data merge entity {cart} {{Motion:[0.0d,-0.4d,0.0d]}}")
    command(plot, f"data get entity {cart} Pos")

    assert why(plot, plot.call("step", ticks=50, until="entity_exit")["event"])["call"] == call.call


def test_a_cart_passes_its_cause_to_the_cart_that_it_hits(plot, needs):
    needs("collision_hook")
    plot.cmd(f"fill {words(at(SPOT, dy=-1))} {words(at(SPOT, 8, -1))} stone")
    plot.cmd(f"fill {words(SPOT)} {words(at(SPOT, dx=8))} rail[shape=east_west] strict")
    hitter, hit = plot.cart(), plot.cart(at(SPOT, dx=2))
    plot.call("step", ticks=20, until="rest")
    call = command(plot, f"data merge entity {hitter} {{Motion:[0.4d,0.0d,0.0d]}}")
    plot.call("step", ticks=10)
    samples = plot.call("events", after=call.last_seq, types=["entity_sample"], uuid=hit)["events"]
    answer = why(plot, samples[-1])

    assert (answer["call"], answer["chain"][1]["data"]["by"]) == (call.call, "cart")


def test_a_transfer_keeps_the_change_that_released_it(plot, needs):
    needs("transfer_hook")
    plot.place({SPOT: "chest", at(SPOT, dy=1): "hopper[facing=down]"})
    items = '{Items:[{Slot:0b,id:"minecraft:stone",count:1}]}'
    call = command(plot, f"data merge block {words(at(SPOT, dy=1))} {items}")
    plot.call("step", ticks=10)
    (transfer,) = plot.events(call.last_seq, "item_transfer")

    assert transfer["data"]["to"] == {"pos": list(SPOT)}
    changes = plot.events(call.last_seq, "inventory_change")
    assert [why(plot, change)["call"] for change in changes] == [call.call] * 2


def test_what_an_outsider_sets_off_is_nobodys_call(plot):
    plot.place({SPOT: "piston[facing=east]", at(SPOT, dx=1): "stone"})
    cursor = plot.cursor()
    with wire.rcon(plot.lab) as console:
        console.command(f"setblock {words(POWER)} redstone_block")
    plot.call("step", ticks=5)
    answer = why(plot, changes_to(plot, cursor, "minecraft:stone")[0])

    assert (answer["origin"], answer["call"]) == ("foreign", None)
    assert answer["chain"][-1]["data"]["origin"] == "rcon"


def test_an_unknown_cause_is_never_guessed(plot):
    answer = plot.call("why", seq=1)

    assert (answer["origin"], answer["call"]) == ("unattributed", None)


@pytest.mark.parametrize("reaches", [True, False])
def test_a_link_outside_the_regions_is_logged_only_if_it_matters(plot, reaches):
    watched = at(SPOT, dx=2 if reaches else 5)
    plot.place({SPOT: "piston[facing=east]", at(SPOT, dx=1): "stone"})
    plot.call("watch", regions=[{"name": "cell", "corner": watched, "opposite": watched}])
    call = command(plot, f"setblock {words(POWER)} redstone_block")
    plot.call("step", ticks=5)
    links = plot.events(call.last_seq, "block_event")

    assert [link["data"]["at"] for link in links] == [call.time + 1] * reaches
    landed = changes_to(plot, call.last_seq, "minecraft:stone")
    assert [why(plot, change)["call"] for change in landed] == [call.call] * reaches


def test_a_click_is_carried_through_redstone_to_the_last_block_of_a_door(plot):
    parts = [
        "lever[face=floor]",
        "redstone_wire",
        "repeater[facing=west]",
        "comparator[facing=west]",
        "observer[facing=west]",
        "piston[facing=east]",
        "gold_block",
    ]
    floor = {at(SPOT, dx, -1): "stone" for dx in range(len(parts))}
    plot.place(floor | {at(SPOT, dx): part for dx, part in enumerate(parts)}, "paste")
    plot.call("step", ticks=40, until="rest")
    plot.place({at(SPOT, 6): "gold_block", at(SPOT, 7): "air"})
    click = plot.client.call("use", {"pos": SPOT}).receipt
    plot.call("step", ticks=20)
    (landing,) = changes_to(plot, click.last_seq, "minecraft:gold_block")
    answer = why(plot, landing)

    assert answer["call"] == click.call
    assert answer["types"].count("block_tick") >= 3
