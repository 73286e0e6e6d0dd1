"""Every direct edit of a followed entity, or of a block in any region, is an event of its call."""

import pytest

from tests.support.plot import CART, CORNER, OPPOSITE, SPOT, at, words

OUTSIDE = (90, 1, 100)
EDITS = ("block_change", "block_data_change", "inventory_change", "entity_data_change")
STONE = '{Items:[{Slot:0b,id:"minecraft:stone",count:1}]}'


def watch(plot, *, blocks):
    region = {"name": "plot", "corner": CORNER, "opposite": OPPOSITE, "blocks": blocks}
    plot.call("watch", regions=[region], entity_types=[CART])


def edits_by(plot, command, types=EDITS):
    reply = plot.client.call("cmd", {"command": command})
    assert reply.value["success"], reply.value
    events = plot.events(reply.receipt.first_seq, *types)
    assert {plot.call("why", seq=it["seq"])["call"] for it in events} <= {reply.receipt.call}
    return events


@pytest.mark.parametrize(
    ("command", "key"),
    [
        ("data merge entity {cart} {{NoGravity:1b}}", "NoGravity"),
        ("data merge entity @e[type=chest_minecart,limit=1] {{Invulnerable:1b}}", "Invulnerable"),
        ("data merge entity 0-0-0-0-9 {{Rotation:[90f,0f]}}", "Rotation"),
        ("tag {cart} add mine", "Tags"),
        ("execute as @e run tag @s add mine", "Tags"),
    ],
)
def test_an_edit_of_an_entity_names_what_changed(plot, command, key):
    cart = plot.cart(nbt="UUID:[I;0,0,0,9]")
    (edit,) = edits_by(plot, command.format(cart=cart))

    assert edit["type"] == "entity_data_change"
    assert (edit["data"]["uuid"], edit["data"]["changed"]) == (cart, [key])
    assert key in edit["data"]["nbt"]


@pytest.mark.parametrize(
    ("command", "types"),
    [
        ("data get entity {cart}", []),
        ("data merge entity {cart} {{Motion:[0.1d,0d,0d]}}", ["entity_pushed"]),
        ("tp {cart} 104 3 100 90 0", ["entity_teleported"]),
    ],
)
def test_a_read_is_no_edit_and_a_move_is_told_once(plot, command, types):
    cart = plot.cart()
    events = edits_by(
        plot, command.format(cart=cart), (*EDITS, "entity_pushed", "entity_teleported")
    )

    assert [event["type"] for event in events] == types


@pytest.mark.parametrize(
    ("blocks", "nbt", "kind"),
    [
        (True, '{CustomName:"mine"}', "block_data_change"),
        (True, "{TransferCooldown:900}", "block_data_change"),
        (True, STONE, "inventory_change"),
        (False, STONE, "block_data_change"),
    ],
)
def test_an_edit_of_a_block_entity_is_one_event(plot, blocks, nbt, kind):
    plot.place({SPOT: "hopper"})
    watch(plot, blocks=blocks)
    (edit,) = edits_by(plot, f"data merge block {words(SPOT)} {nbt}")

    assert (edit["type"], edit["data"]["pos"]) == (kind, list(SPOT))


@pytest.mark.parametrize(
    "command",
    [
        "item replace block {pos} container.0 with stone",
        "data modify block {pos} TransferCooldown set value 5",
        "execute store result block {pos} TransferCooldown int 1 run time query gametime",
        "setblock {pos} hopper[facing=east]",
        "clone {other} {other} {pos}",
    ],
)
def test_every_way_to_edit_a_block_entity_is_seen(plot, command):
    other = at(SPOT, dx=3)
    plot.place({SPOT: "hopper"})
    plot.cmd(f"setblock {words(other)} hopper{STONE}")
    watch(plot, blocks=False)
    edits = edits_by(plot, command.format(pos=words(SPOT), other=words(other)))

    assert {tuple(edit["data"]["pos"]) for edit in edits} == {SPOT}


def test_a_region_without_blocks_logs_edits_but_not_the_machines_own_work(plot):
    plot.place({SPOT: "piston[facing=up]"})
    watch(plot, blocks=False)
    (edit,) = edits_by(plot, f"setblock {words(at(SPOT, dx=1))} redstone_block")
    plot.call("step", ticks=5)

    assert edit["data"]["to"] == "minecraft:redstone_block"
    assert "extended=true" in plot.block(SPOT)
    assert plot.events(edit["seq"], *EDITS) == []


def test_an_edit_outside_every_region_is_not_logged(plot):
    assert edits_by(plot, f"setblock {words(OUTSIDE)} chest") == []
    assert edits_by(plot, f'data merge block {words(OUTSIDE)} {{CustomName:"far"}}') == []
    plot.place({OUTSIDE: "air"})
