"""What is logged, with which data, and how it is read."""

import pytest

from tests.support import wire
from tests.support.plot import CART, CORNER, OPPOSITE, SPOT, at, words

OUTSIDE = (90, 1, 100)
ITEMS = 'Items:[{Slot:0b,id:"minecraft:stone",count:3}]'
STONES = [{"slot": 0, "id": "minecraft:stone", "count": 3}]


def test_a_block_change_is_logged_only_inside_a_region(plot):
    cursor = plot.cursor()
    plot.place({SPOT: "stone", OUTSIDE: "stone"})
    plot.place({OUTSIDE: "air"})

    assert [event["data"] for event in plot.events(cursor, "block_change")] == [
        {"pos": list(SPOT), "from": "minecraft:air", "to": "minecraft:stone"}
    ]


def test_a_command_is_logged_with_its_origin(plot):
    cursor = plot.cursor()
    call = plot.client.call("cmd", {"command": "say ours"}).receipt
    with wire.rcon(plot.lab) as console:
        console.command("say theirs")
    ours, theirs = plot.events(cursor, "command")

    assert (ours["data"]["origin"], ours["data"]["command"]) == ("call", "say ours")
    assert (ours["during"], ours["cause"]) == (call.call, call.first_seq)
    assert (theirs["data"]["origin"], theirs["data"]["command"]) == ("rcon", "say theirs")
    assert (theirs["during"], theirs["cause"]) == (None, None)


def test_the_life_of_a_cart_that_falls_into_the_void(plot):
    cursor = plot.cursor()
    cart = plot.cart(nbt=ITEMS)
    ticks = plot.call("step", ticks=400, until="entity_removed")["ticks"]
    events = plot.call("events", after=cursor, uuid=cart, limit=1000)["events"]
    samples = [event for event in events if event["type"] == "entity_sample"]
    added, *_, left, removed = (event for event in events if event not in samples)

    assert [e["type"] for e in (added, left, removed)] == [
        "entity_added",
        "entity_exit",
        "entity_removed",
    ]
    assert (added["data"]["loaded"], added["data"]["type"]) == (False, CART)
    assert (left["data"]["region"], removed["data"]["reason"]) == ("plot", "DISCARDED")
    assert left["data"]["pos"][1] < CORNER[1]
    assert all(event["data"]["items"] == STONES for event in (added, left, removed))
    assert [e["time"] - added["time"] for e in samples][: ticks - 1] == list(range(1, ticks))


def test_a_cart_is_followed_from_when_it_enters(plot):
    cursor = plot.cursor()
    cart = plot.cart(at(SPOT, dy=OPPOSITE[1] + 2), ITEMS)
    entered = plot.call("step", ticks=100, until="entity_entered")["event"]

    assert (entered["data"]["uuid"], entered["data"]["items"]) == (cart, STONES)
    assert all(sample["time"] == entered["time"] for sample in plot.events(cursor, "entity_sample"))


def test_entities_at_rest_or_of_other_types_are_not_sampled(plot):
    plot.place({at(SPOT, dy=-1): "stone"})
    plot.cart()
    plot.call("step", ticks=50, until="rest")
    plot.cmd(f"summon minecart {words(at(SPOT, dx=4))}")
    cursor = plot.cursor()
    plot.call("step", ticks=5)

    assert plot.events(cursor, "entity_sample", "entity_exit") == []


def test_a_killed_cart_is_read_before_it_spills(plot):
    cart, cursor = plot.cart(nbt=ITEMS), plot.cursor()
    plot.cmd(f"kill {cart}")
    (removed,) = plot.events(cursor, "entity_removed")

    assert (removed["data"]["reason"], removed["data"]["items"]) == ("KILLED", STONES)
    assert "minecraft:stone" in removed["data"]["nbt"]


def test_a_teleport_is_logged_once(plot):
    cart, cursor = plot.cart(), plot.cursor()
    plot.cmd(f"tp {cart} 104.5 3 100.5")
    command, teleport = plot.events(cursor, "command", "entity_teleported")

    assert (teleport["data"]["pos"], teleport["data"]["to"]) == (
        [100.5, 1, 100.5],
        [104.5, 3, 100.5],
    )
    assert teleport["cause"] == command["seq"]


@pytest.mark.parametrize("holder", ["entity", "block"])
def test_a_change_of_inventory_is_logged_within_its_call(plot, holder):
    if holder == "block":
        plot.place({SPOT: "chest"})
    target = plot.cart() if holder == "entity" else words(SPOT)
    call = plot.client.call("cmd", {"command": f"data merge {holder} {target} {{{ITEMS}}}"}).receipt
    (change,) = plot.events(call.first_seq, "inventory_change")

    assert (change["data"]["before"], change["data"]["after"]) == ([], STONES)
    assert change["seq"] < call.last_seq
    assert plot.call("why", seq=change["seq"])["call"] == call.call


def test_tick_order_is_logged_when_it_grows_but_not_when_it_shrinks(plot):
    cursor = plot.cursor()
    carts = [plot.cart(at(SPOT, dx=dx)) for dx in (4, 0)]
    plot.call("step", ticks=1)
    order = plot.events(cursor, "tick_order")[-1]
    assert order["data"] == {"uuids": carts, "order_hash": plot.call("entities")["order_hash"]}

    plot.call("discard", types=[CART], corner=at(SPOT, dy=-1), opposite=SPOT)
    plot.call("step", ticks=1)
    assert plot.events(order["seq"], "tick_order") == []


def test_events_are_read_by_cursor_and_filter(either):
    cursor = either.cursor()
    marks = [either.client.call("mark", {"label": label}) for label in "abc"]
    page = either.call("events", after=cursor, types=["mark"], limit=2)
    rest = either.call("events", after=page["next"], types=["mark"])
    during = either.call("events", after=cursor, during=marks[1].receipt.call)["events"]

    assert [event["data"]["label"] for event in page["events"] + rest["events"]] == list("abc")
    assert (page["more"], rest["more"], bool(rest["gap"])) == (True, False, False)
    assert [event["type"] for event in during] == ["call", "mark", "result"]


def test_the_first_event_can_still_be_read(plot):
    (first,) = plot.call("events", limit=1)["events"]

    assert (first["seq"], first["type"]) == (1, "session_start")
