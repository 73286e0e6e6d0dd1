"""Where several calls had a part, the cause is the last change that let the work happen."""

import pytest

from tests.support.plot import CART, CORNER, OPPOSITE, SPOT, at, words

A, B = at(SPOT, dx=-1), at(SPOT, dz=-1)
ABOVE, BELOW = at(SPOT, dy=1), at(SPOT, dy=-1)
ON, OFF = "redstone_block", "air"
STONE = '{Items:[{Slot:0b,id:"minecraft:stone",count:1}]}'
FULL = (
    "{Items:[" + ",".join(f'{{Slot:{n}b,id:"minecraft:dirt",count:64}}' for n in range(27)) + "]}"
)


def command(plot, text):
    reply = plot.client.call("cmd", {"command": text})
    assert reply.value["success"], reply.value
    return reply.receipt.call


def put(plot, pos, block):
    return command(plot, f"setblock {words(pos)} {block}")


def merge(plot, pos, nbt):
    return command(plot, f"data merge block {words(pos)} {nbt}")


def cause_of_next(plot, until, ticks=40):
    return plot.call("why", seq=plot.call("step", ticks=ticks, until=until)["event"]["seq"])["call"]


def cause_of_change(plot, pos, text):
    cursor = plot.cursor()
    plot.call("step", ticks=40)
    changes = (it for it in plot.events(cursor, "block_change") if it["data"]["pos"] == list(pos))
    return plot.call("why", seq=next(it for it in changes if text in it["data"]["to"])["seq"])[
        "call"
    ]


def watch_only(plot, corner, opposite):
    region = {"name": "part", "corner": corner, "opposite": opposite}
    plot.call("watch", regions=[region], entity_types=[CART])


@pytest.mark.parametrize("cancelled", [True, False])
def test_a_torch_goes_out_for_the_lever_that_still_holds_it(plot, cancelled):
    torch = at(SPOT, dx=1)
    levers = {A: "lever[face=wall,facing=west]", ABOVE: "lever[face=floor]"}
    plot.place({SPOT: "stone", torch: "redstone_wall_torch[facing=east]"} | levers)
    first = plot.client.call("use", {"pos": A}).receipt.call
    if cancelled:
        plot.call("use", pos=A)
    second = plot.client.call("use", {"pos": ABOVE}).receipt.call

    assert cause_of_change(plot, torch, "lit=false") == (second if cancelled else first)


def test_a_piston_extends_for_the_power_that_is_still_there(plot):
    plot.place({SPOT: "piston[facing=up]"})
    put(plot, A, ON)
    put(plot, A, OFF)
    last = put(plot, B, ON)

    assert cause_of_change(plot, SPOT, "extended=true") == last


@pytest.mark.parametrize("piston", ["piston", "sticky_piston"])
def test_a_piston_that_was_busy_extends_for_the_power_that_came_meanwhile(plot, piston):
    plot.place({SPOT: f"{piston}[facing=up]", ABOVE: "stone"})
    put(plot, A, ON)
    plot.call("step", ticks=5)
    put(plot, A, OFF)
    plot.call("step", ticks=1)
    last = put(plot, B, ON)

    assert cause_of_change(plot, SPOT, "extended=true") == last


@pytest.mark.parametrize("edge", ["powered=true", "powered=false"])
def test_each_edge_of_a_stretched_pulse_has_its_own_call(plot, edge):
    plot.place({BELOW: "stone", SPOT: "repeater[facing=west,delay=4]"})
    calls = {"powered=true": put(plot, A, ON), "powered=false": put(plot, A, OFF)}

    assert cause_of_change(plot, SPOT, edge) == calls[edge]


def test_a_repeater_passes_on_the_power_that_came_back(plot):
    torch = at(SPOT, dx=2)
    parts = {SPOT: "repeater[facing=west]", torch: "redstone_wall_torch[facing=east]"}
    plot.place({BELOW: "stone", at(SPOT, dx=1): "stone"} | parts)
    put(plot, A, ON)
    put(plot, A, OFF)
    last = put(plot, A, ON)

    assert cause_of_change(plot, torch, "lit=false") == last


def test_a_comparator_follows_the_last_change_of_its_reading(plot):
    plot.place({BELOW: "stone", SPOT: "comparator[facing=west]", A: "barrel"})
    merge(plot, A, STONE)
    merge(plot, A, "{Items:[]}")
    last = merge(plot, A, STONE)
    merge(plot, A, STONE.replace("count:1", "count:2"))

    assert cause_of_change(plot, SPOT, "powered=true") == last


def test_a_dropper_drops_for_the_item_that_came_after_its_pulse(plot):
    plot.place({SPOT: "dropper[facing=up]", ABOVE: "barrel"})
    put(plot, A, ON)
    last = merge(plot, SPOT, STONE)

    assert cause_of_next(plot, "inventory_change") == last


@pytest.mark.parametrize(("wait", "watched"), [(0, True), (50, True), (50, False)])
def test_a_hopper_that_waited_for_room_moves_for_what_made_it(plot, needs, wait, watched):
    needs("transfer_hook")
    put(plot, SPOT, "chest" + FULL)
    put(plot, ABOVE, "hopper")
    watch_only(plot, SPOT if watched else ABOVE, ABOVE)
    merge(plot, ABOVE, STONE)
    if wait:
        plot.call("step", ticks=wait)
    room = merge(plot, SPOT, "{Items:[]}")

    assert cause_of_next(plot, "inventory_change") == room


def test_a_hopper_that_waited_for_a_container_moves_for_the_call_that_placed_it(plot, needs):
    needs("transfer_hook")
    put(plot, ABOVE, "hopper" + STONE)
    placed = put(plot, SPOT, "chest")

    assert cause_of_next(plot, "inventory_change") == placed


def test_a_brewing_stand_uses_its_fuel_for_the_call_that_gave_it(plot):
    put(plot, SPOT, "brewing_stand")
    fuelled = merge(plot, SPOT, '{Items:[{Slot:4b,id:"minecraft:blaze_powder",count:1}]}')

    assert cause_of_next(plot, "inventory_change") == fuelled


def test_a_song_ends_for_the_call_that_began_it(plot):
    nearly_over = '{RecordItem:{id:"minecraft:music_disc_11"},ticks_since_song_started:1438L}'
    begun = put(plot, SPOT, "jukebox[has_record=true]" + nearly_over)
    put(plot, ABOVE, "hopper")

    assert cause_of_change(plot, ABOVE, "enabled=true") == begun


def test_a_dispensed_box_has_its_items_for_the_call_that_fired_it(plot):
    box = '{id:"shulker_box",components:{container:[{slot:0,item:{id:"stone",count:3}}]},Slot:0b}'
    put(plot, SPOT, f"dispenser[facing=up]{{Items:[{box}]}}")
    fired = put(plot, A, ON)
    cursor = plot.cursor()
    plot.call("step", ticks=6)

    changes = plot.events(cursor, "inventory_change")
    assert [it["data"]["pos"] for it in changes] == [list(SPOT), list(ABOVE)]
    assert {plot.call("why", seq=it["seq"])["call"] for it in changes} == {fired}


def test_a_hopper_that_also_feeds_another_moves_for_what_made_room(plot, needs):
    needs("transfer_hook")
    locks = [at(BELOW, dz=1), at(A, dy=-1, dz=1)]
    for lock in locks:
        put(plot, lock, ON)
        put(plot, at(lock, dz=-1), "hopper[facing=north]")
    put(plot, SPOT, "barrel" + FULL)
    put(plot, A, 'hopper[facing=east]{Items:[{Slot:0b,id:"minecraft:dirt",count:9}]}')
    plot.call("step", ticks=20)
    freed = command(plot, f"fill {words(locks[0])} {words(locks[1])} air")
    cursor = plot.cursor()
    plot.call("step", ticks=1)

    transfers = plot.events(cursor, "item_transfer")
    assert [plot.call("why", seq=it["seq"])["call"] for it in transfers] == [freed] * 3


def test_an_item_lies_unlogged_until_the_call_that_takes_its_floor(plot):
    put(plot, SPOT, "stone")
    command(plot, f'summon item {words(ABOVE)} {{Item:{{id:"minecraft:stone"}}}}')
    plot.call("step", ticks=20)
    region = {"name": "all", "corner": CORNER, "opposite": OPPOSITE}
    plot.call("watch", regions=[region], entity_types=["item"])
    cursor = plot.cursor()
    assert plot.call("step", ticks=100, until="rest")["ticks"] < 100
    assert not plot.events(cursor, "entity_sample")

    removed = put(plot, SPOT, "air")
    plot.call("step", ticks=5)
    fall = plot.events(cursor, "entity_sample")[0]
    assert plot.call("why", seq=fall["seq"])["call"] == removed


def test_a_comparator_reads_an_emptied_hopper_for_what_let_it_push(plot, needs):
    needs("transfer_hook")
    put(plot, at(B, dy=-1), "stone")
    put(plot, SPOT, "hopper")
    put(plot, B, "comparator[facing=south]")
    merge(plot, SPOT, STONE)
    plot.call("step", ticks=10)
    placed = put(plot, BELOW, "barrel")

    assert cause_of_change(plot, B, "powered=false") == placed


def test_a_hopper_takes_an_item_for_the_call_that_made_it_fit(plot, needs):
    needs("transfer_hook")
    region = {"name": "all", "corner": CORNER, "opposite": OPPOSITE}
    plot.call("watch", regions=[region], entity_types=["item"])
    dirt = ",".join(f'{{Slot:{n}b,id:"minecraft:dirt"}}' for n in range(5))
    put(plot, SPOT, f"hopper[facing=north]{{Items:[{dirt}]}}")
    command(plot, f'summon item {words(ABOVE)} {{Item:{{id:"minecraft:stone"}}}}')
    plot.call("step", ticks=20)
    edited = command(plot, 'data merge entity @n[type=item] {Item:{id:"minecraft:dirt"}}')

    assert cause_of_next(plot, "inventory_change") == edited


def test_room_that_was_not_lacking_is_no_cause(plot, needs):
    needs("transfer_hook")
    put(plot, SPOT, "chest" + STONE)
    put(plot, ABOVE, "hopper")
    filled = merge(plot, ABOVE, STONE)
    merge(plot, SPOT, "{Items:[]}")

    assert cause_of_next(plot, "inventory_change") == filled


@pytest.mark.parametrize("half", [SPOT, A])
def test_both_halves_of_a_double_chest_have_causes(plot, needs, half):
    needs("transfer_hook")
    plot.place({SPOT: "chest[facing=north,type=right]", A: "chest[facing=north,type=left]"})
    plot.place({BELOW: "hopper[facing=east]"})
    filled, cursor = merge(plot, half, STONE), plot.cursor()
    plot.call("step", ticks=10)
    (transfer,) = plot.events(cursor, "item_transfer")
    changes = plot.events(cursor, "inventory_change")

    assert transfer["data"]["from"] == {"pos": list(SPOT)}
    assert [plot.call("why", seq=it["seq"])["call"] for it in changes] == [filled] * 2


@pytest.mark.parametrize("east", [0, 0.7])
def test_a_cart_falls_for_a_floor_outside_the_regions(plot, east):
    plot.place({BELOW: "stone"})
    watch_only(plot, SPOT, OPPOSITE)
    plot.cart(at(SPOT, dx=east))
    plot.call("step", ticks=20, until="rest")
    removed = put(plot, BELOW, "air")

    assert cause_of_next(plot, "entity_exit") == removed


def test_a_cart_that_was_never_inside_enters_for_its_floor(plot):
    plot.place({at(SPOT, dy=3): "stone"})
    watch_only(plot, CORNER, ABOVE)
    plot.cart(at(SPOT, dy=4))
    plot.call("step", ticks=20)
    removed = put(plot, at(SPOT, dy=3), "air")

    assert cause_of_next(plot, "entity_entered") == removed


def test_a_cart_falls_for_the_edit_that_gave_it_weight_and_not_for_a_later_tag(plot):
    cart = plot.cart(nbt="NoGravity:1b")
    plot.call("step", ticks=5)
    weight = command(plot, f"data merge entity {cart} {{NoGravity:0b}}")
    plot.call("step", ticks=1)
    command(plot, f"tag {cart} add falling")

    assert cause_of_next(plot, "entity_exit") == weight


def test_a_detector_rail_goes_off_for_what_took_its_cart(plot):
    plot.place({BELOW: "stone", SPOT: "detector_rail"})
    cart = plot.cart()
    plot.call("step", ticks=30)
    killed = command(plot, f"kill {cart}")

    assert cause_of_change(plot, SPOT, "powered=false") == killed


def test_a_chain_too_long_to_list_still_leads_to_its_call(plot):
    plot.place({A: "observer[facing=east]"})
    started = put(plot, SPOT, "observer[facing=west]")
    plot.call("step", ticks=12_000)
    answer = plot.call("why", seq=plot.call("step", ticks=9, until="block_change")["event"]["seq"])
    plot.place({A: "air", SPOT: "air"})

    assert (answer["origin"], answer["call"], answer["truncated"]) == ("call", started, True)
    assert len(answer["chain"]) == 4096
