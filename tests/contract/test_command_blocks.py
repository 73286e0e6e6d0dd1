"""A command block's command has the block's power as its cause, and gives no token more rights."""

import pytest

from tests.support.command_line import result
from tests.support.plot import SPOT, at, words
from tickproof.client import Refused
from tickproof.formats.canonical import hash_bytes, new_token

BLOCK, TARGET = at(SPOT, dy=-1), at(SPOT, 4)


def wire(plot, command):
    plot.cmd(f'setblock {words(BLOCK)} command_block{{Command:"{command}"}}')
    plot.place({SPOT: "lever[face=floor]"})


def test_the_cause_of_a_command_is_what_powered_its_block(plot):
    wire(plot, f"setblock {words(TARGET)} stone")
    cursor = plot.cursor()
    plot.call("use", pos=SPOT)
    plot.call("step", ticks=2)
    changes = plot.events(cursor, "block_change")
    (placed,) = (it for it in changes if tuple(it["data"]["pos"]) == TARGET)
    chain = plot.call("why", seq=placed["seq"])["chain"]
    assert [it["type"] for it in chain][:3] == ["block_change", "command", "block_tick"]
    assert (chain[1]["data"]["origin"], chain[-1]["data"]["op"]) == ("other", "use")


@pytest.mark.parametrize("command", ["tick unfreeze", "execute run tick unfreeze"])
def test_a_command_block_cannot_run_what_needs_an_owner(plot, command):
    wire(plot, command)
    plot.call("use", pos=SPOT)
    plot.call("step", ticks=2)
    assert plot.cmd(f"data get block {words(BLOCK)} LastExecution")["success"]
    assert plot.cmd(f"data get block {words(BLOCK)} SuccessCount")["result"] == 0


@pytest.mark.parametrize(
    ("op", "args"),
    [
        ("place", {"blocks": [{"pos": SPOT, "state": "repeating_command_block"}]}),
        ("place", {"blocks": [{"pos": SPOT, "state": "oak_sign", "nbt": '{a:"run_command"}'}]}),
        ("spawn", {"entities": ['{id:"\\u0063ommand_block_minecart"}']}),
    ],
)
def test_a_token_without_cmd_cannot_bring_commands_into_the_world(plot, op, args):
    token = new_token()
    plot.call("token.grant", name="builder", sha256=hash_bytes(token.encode()), operations=[op])
    with plot.lab.client(token=token) as builder, pytest.raises(Refused, match="not use cmd"):
        builder.call(op, args)


def test_a_command_blocks_work_is_no_direct_edit(plot, tmp_path):
    wire(plot, f"setblock {words(TARGET)} stone")
    lab = ("--lab", plot.lab.name)
    result("run", "open", *lab)
    result("use", *SPOT, *lab)
    result("step", 2, *lab)
    result("run", "close", "--out", tmp_path / "run", *lab)
    assert plot.block(TARGET) == "minecraft:stone"
    assert result("verify", tmp_path / "run")["interference"] == []
