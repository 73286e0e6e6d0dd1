"""A token may do what it was granted and no more, by any route."""

import json

import pytest

from tests.support.plot import SPOT, words
from tickproof import assets

OPERATIONS = json.loads(assets.operations_file().read_bytes())["operations"]
FOR_AGENTS = {operation["name"] for operation in OPERATIONS if operation["agent"]}
WITHHELD = sorted({operation["name"] for operation in OPERATIONS} - FOR_AGENTS)


@pytest.mark.parametrize("transport", ["websocket", "rcon"])
def test_an_agent_is_refused_every_other_operation(plot, grant, transport):
    agent, cursor = grant(transport), plot.cursor()

    assert {op: agent.refusal(op).code for op in WITHHELD} == dict.fromkeys(WITHHELD, "forbidden")
    errors = [result["data"]["error"] for result in plot.events(cursor, "result")]
    assert errors == ["forbidden"] * len(WITHHELD)
    assert set(agent.call("state")["token"]["operations"]) == FOR_AGENTS


def test_a_batch_is_no_way_round(plot, grant):
    calls = [
        {"op": "cmd", "args": {"command": f"setblock {words(SPOT)} stone"}},
        {"op": "phase", "args": {"phase": "post"}},
    ]

    assert grant().refusal("batch", calls=calls).code == "forbidden"
    assert plot.block(SPOT) == "minecraft:air"
    assert plot.call("state")["phase"] == "ready"


@pytest.mark.parametrize("prefix", ["", "/", "execute run ", "execute at @e run execute run "])
@pytest.mark.parametrize("command", ["stop", "op Tester", "tickproof phase post"])
def test_a_command_is_no_way_round(plot, grant, prefix, command):
    plot.cart()

    assert not grant().cmd(prefix + command)["success"]
    assert plot.call("state")["phase"] == "ready"


def test_an_agent_may_run_ordinary_commands_under_its_own_name(plot, grant):
    agent = grant()
    receipt = agent.client.call("cmd", {"command": f"setblock {words(SPOT)} stone"}).receipt
    call = plot.events(receipt.first_seq - 1, "call")[0]

    assert plot.block(SPOT) == "minecraft:stone"
    assert call["data"]["token"] == agent.call("state")["token"]["name"] != "evaluator"


def test_a_step_shows_an_agent_no_audit_events(plot, grant):
    agent = grant()
    plot.cart()

    assert agent.refusal("step", ticks=200, until="entity_exit").code == "forbidden"
    shown = agent.call("step", ticks=200, until="rest")
    assert shown.keys() == {"ticks", "stopped", "changes", "changed"}


def test_a_grant_may_list_its_operations(plot, grant):
    misspelt = plot.refusal("token.grant", name="a", sha256="0" * 64, operations=["evnets"])
    assert misspelt.code == "unknown_operation"
    guest = grant(operations=["state", "events"])

    assert "events" in guest.call("events")
    assert guest.refusal("freeze").code == "forbidden"


def test_a_grant_may_limit_the_calls(grant):
    guest = grant(max_calls=2)
    guest.call("state")
    guest.call("state")
    refusal = guest.refusal("state")

    assert (refusal.code, bool(refusal.receipt)) == ("call_limit", True)


@pytest.mark.parametrize("transport", ["websocket", "rcon"])
def test_revoking_cuts_off_an_open_connection(plot, grant, transport):
    guest = grant(transport)
    name = guest.call("state")["token"]["name"]

    assert plot.call("token.revoke", name=name)["revoked"]
    refusal = guest.refusal("state")
    assert (refusal.code, refusal.receipt) == ("unauthorized", None)


def test_a_token_that_may_only_click_cannot_hold_an_item(plot, grant):
    plot.place({SPOT: "stone"})

    refusal = grant(operations=["use"]).refusal("use", pos=SPOT, item="redstone_block")
    assert refusal.code == "forbidden"
    assert grant(operations=["use", "place"]).call("use", pos=SPOT, item="stone")["reacted"]


def test_the_evaluator_cannot_be_replaced(plot):
    assert plot.refusal("token.grant", name="evaluator", sha256="0" * 64).code == "bad_argument"
    assert plot.call("state")["token"]["name"] == "evaluator"
