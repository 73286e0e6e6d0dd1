"""Operators: their pose, their clicks and their chat."""

import time
import uuid

import pytest

from tests.support.plot import OPERATOR, SPOT, at

EYE_LEVEL = at(SPOT, dy=1)
NOTE = "minecraft:note_block[instrument=harp,note={},powered=false]"


def test_an_operator_is_a_pose_and_not_an_entity(plot):
    (player,) = [each for each in plot.call("players")["players"] if each["kind"] == "operator"]

    assert (player["name"], player["dimension"]) == ("Tester", "minecraft:overworld")
    assert player["pos"] == list(OPERATOR["pos"])
    assert player["eye"][1] == pytest.approx(OPERATOR["pos"][1] + 1.62)
    assert plot.call("entities")["total"] == 0
    assert not plot.cmd("execute if entity @a[name=Tester]")["success"]


def test_a_player_is_found_by_uuid_or_name_and_never_as_someone_else(plot):
    other = str(uuid.UUID(int=9))
    plot.call("operator.spawn", name="Other", pos=SPOT, uuid=other)

    assert plot.call("player", who=other)["name"] == "Other"
    assert plot.call("player", who="Other")["uuid"] == other
    for who in ("Nobody", str(uuid.UUID(int=10))):
        missing = plot.call("player", who=who)
        assert (missing["found"], bool(missing["reason"]), "pos" in missing) == (False, True, False)


def test_the_view_ray_finds_a_block_an_entity_or_nothing(plot):
    assert plot.call("player", who="Tester")["view"]["hit"] == "miss"

    plot.place({EYE_LEVEL: "stone"})
    view = plot.call("player", who="Tester")["view"]
    assert (view["hit"], view["pos"], view["face"]) == ("block", list(EYE_LEVEL), "south")
    assert plot.call("player", who="Tester", range=1)["view"]["hit"] == "miss"

    cart = plot.cart(at(SPOT, dx=2))
    view = plot.call("operator.aim", look_at=(102.5, 1.3, 100.5))["view"]
    assert (view["hit"], view["uuid"]) == ("entity", cart)


def test_aiming_follows_the_games_angles(plot):
    x, y, z = OPERATOR["pos"]

    assert plot.call("operator.aim", look_at=(x - 3, y + 1.62, z))["yaw"] == pytest.approx(90)
    assert plot.call("operator.aim", look_at=(x, y - 3, z))["pitch"] == pytest.approx(90)
    aimed = plot.call("operator.aim", yaw=45, pitch=-10)
    assert (aimed["yaw"], aimed["pitch"]) == (45, -10)


def test_use_acts_at_once_in_a_frozen_world(either):
    either.place({SPOT: NOTE.format(0)})
    cursor = either.cursor()
    used = either.call("use", pos=SPOT)
    click, change = either.events(cursor, "block_use", "block_change")

    assert (used["before"], used["after"], used["reacted"]) == (
        NOTE.format(0),
        NOTE.format(1),
        True,
    )
    assert click["data"]["actor"]["name"] == used["operator"] == "Tester"
    assert (click["data"]["pos"], change["cause"]) == (list(SPOT), click["seq"])


def test_a_block_that_does_not_react_says_so(plot):
    plot.place({SPOT: "stone"})

    assert not plot.call("use", pos=SPOT, face="up")["reacted"]


def test_a_punch_plays_a_note_without_tuning_or_breaking_it(plot):
    plot.place({SPOT: NOTE.format(3)})
    cursor = plot.cursor()

    assert plot.call("attack", pos=SPOT)["after"] == NOTE.format(3)
    plot.call("step", ticks=1)
    punch, note = plot.events(cursor, "block_attack", "block_use", "block_event")
    assert (punch["type"], note["cause"]) == ("block_attack", punch["seq"])


@pytest.mark.parametrize("op", ["use", "attack"])
def test_reach_is_enforced(plot, op):
    far = at(SPOT, dx=9)
    plot.place({far: NOTE.format(0)})
    cursor = plot.cursor()

    assert plot.refusal(op, pos=far).code == "out_of_reach"
    assert plot.events(cursor, "block_use", "block_attack", "block_change") == []
    plot.call("operator.spawn", **OPERATOR, reach=12)
    assert plot.call(op, pos=far)["pos"] == list(far)


def test_with_two_operators_one_must_be_named(plot):
    plot.call("operator.spawn", name="Other", pos=at(SPOT, dx=1))

    assert "Other" in str(plot.refusal("use", pos=SPOT))
    assert plot.call("use", pos=SPOT, operator="Other")["operator"] == "Other"
    plot.call("operator.remove", operator="Other")
    plot.call("operator.remove")
    assert plot.refusal("use", pos=SPOT).code == "not_found"


def test_chat_keeps_the_senders_context_as_it_was(plot):
    plot.place({EYE_LEVEL: "stone"})
    cursor = plot.cursor()
    sent = plot.call("say", text="this one é😀")["id"]
    plot.call("operator.aim", yaw=0)
    (message,) = plot.call("chat", after=sent - 1)["messages"]
    kept = plot.call("chat.context", id=sent)

    assert (message["id"], message["name"], message["text"]) == (sent, "Tester", "this one é😀")
    assert (kept["status"], kept["taken"]) == ("ok", "receipt")
    assert kept["context"]["view"]["pos"] == list(EYE_LEVEL)
    assert plot.events(cursor, "chat")[0]["data"]["id"] == sent


def test_old_chat_expires_and_the_gap_is_reported(plot):
    first = plot.call("say", text="first")["id"]
    plot.client.batch([("say", {"text": "more"})] * 256)

    assert plot.call("chat.context", id=first)["status"] == "expired"
    assert plot.call("chat.context", id=first + 1)["status"] == "ok"
    assert plot.call("chat.context", id=first + 257)["status"] == "not_found"
    assert plot.call("chat", after=first - 1)["gap"]
    assert not plot.call("chat", after=first)["gap"]


def test_a_carpet_players_click_keeps_the_call_that_queued_it(plot, needs):
    needs("carpet_hook")
    plot.place({at(SPOT, dy=-1, dz=-2): "stone", SPOT: NOTE.format(0)})
    plot.call("unfreeze")
    plot.cmd("player bot_tester spawn at 100.5 1 98.5")
    deadline = time.monotonic() + 60
    while not plot.cmd("execute if entity @a")["success"]:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    try:
        plot.call("freeze")
        plot.cmd("player bot_tester look at 100.5 1.5 100.5")
        queued = plot.client.call("cmd", {"command": "player bot_tester use once"}).receipt
        plot.call("step", ticks=2)
        (change,) = plot.events(queued.last_seq, "block_change")
        assert plot.call("why", seq=change["seq"])["call"] == queued.call
    finally:
        plot.cmd("player bot_tester kill")
