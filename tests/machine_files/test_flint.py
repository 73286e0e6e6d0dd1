"""Flint's timelines: what passes, how a failure reads, and what is refused."""

import pytest

from tests.machine_files.samples import LAMP, check, flint, lamp_test, place
from tests.support.command_line import result, tickproof
from tickproof.errors import BadInput
from tickproof.formats.expectations import read_expectations

STONE = place(0, [0, 0, 0], "stone")
SUMMON = {
    "at": 0,
    "do": "summon",
    "entity_alias": "cart",
    "entity_type": "minecart",
    "pos": [2, 5, 2],
}


def click(at, **rest):
    return {"at": at, "do": "use_item_on", "pos": [0, 0, 0], "face": "top", **rest}


def slot(at, name, stack):
    return {"at": at, "do": "assert", "checks": [{"slot": name, "is": stack}]}


def test_entries_run_by_tick_and_then_in_the_order_of_the_file(run, tmp_path):
    dark = check([1, 2], [2, 1, 0], ["dirt", "redstone_lamp[lit=false]"])
    done = run(lamp_test(tmp_path, "lamp", check(3, [2, 1, 0], LAMP), dark))
    assert (done.status, done.ticks, done.run) == ("passed", 3, None)


def test_a_failure_names_the_entry_that_caused_the_value_and_keeps_its_run(run, tmp_path):
    done = run(lamp_test(tmp_path, "lamp", check([2, 5], [2, 1, 0], "redstone_lamp[lit=false]")))
    seq = done.failure.seq
    assert done.reason == (
        "At tick 5, block 2 1 0, checked by timeline[4] (assert): expected "
        "redstone_lamp[lit=false], but found redstone_lamp[lit=true]. It last changed in tick 3 "
        f"(event {seq}), because of timeline[3] (place) in tick 1."
    )
    assert "cmd: timeline[3] (place)" in tickproof("run", "why", done.run, seq).out
    assert result("verify", done.run)["verdict"] == "pass"
    kept = read_expectations(done.run)
    assert kept.failure == done.failure
    assert [it.first - kept.start for it in kept.expected] == [2, 5]
    assert done.report.is_file()
    assert result("replay", done.run)["divergence"] is None


def test_a_failure_says_that_nothing_ever_changed_a_cell(run, tmp_path):
    done = run(flint(tmp_path, "empty", check(7, [0, 0, 0], "stone")))
    assert (done.status, done.ticks) == ("failed", 7)
    assert done.reason.endswith("expected stone, but found air. Nothing ever changed it.")


@pytest.mark.parametrize(("mode", "left"), [("Survival", 1), ("Creative", 2)])
def test_a_held_block_is_used_up_only_in_survival(run, tmp_path, mode, left):
    player = {"game_mode": mode, "inventory": {"hotbar_2": {"item": "dirt", "count": 2}}}
    timeline = [STONE, {"at": 0, "do": "select_hotbar", "slot": 2}, click(1)]
    timeline += [check(1, [0, 1, 0], "dirt"), slot(2, "hotbar2", {"id": "dirt", "count": left})]
    assert run(flint(tmp_path, "held", *timeline, setup={"player": player})).status == "passed"


def test_a_wrong_slot_names_the_click_that_emptied_it(run, tmp_path):
    fill = {"at": 0, "do": "set_slot", "slot": "hotbar1", "item": "dirt"}
    timeline = STONE, fill, click(1), slot(2, "hotbar1", {"id": "dirt"})
    done = run(flint(tmp_path, "held", *timeline, setup={"player": {"gamemode": "Survival"}}))
    assert done.reason.endswith(
        "but found nothing. It last changed in tick 1, because of timeline[2] (use_item_on)."
    )


def test_the_player_clicks_what_it_looks_at(run, tmp_path):
    lever = place(0, [0, 1, 0], "lever[face=floor]")
    stand = {"at": 1, "do": "tp", "entity_alias": "player", "pos": [0.5, 2, 0.5], "rot": [0, 90]}
    on = check(2, [0, 1, 0], "lever[powered=true]")
    test = flint(tmp_path, "look", STONE, lever, stand, {"at": 1, "do": "interact"}, on)
    assert run(test).status == "passed"


def test_a_summoned_entity_is_moved_and_checked(run, tmp_path):
    def played(*checks):
        move = {"at": 2, "do": "tp", "entity_alias": "cart", "pos": [4, 5, 2]}
        look = {"at": 9, "do": "assert", "checks": checks}
        return run(flint(tmp_path, "cart", SUMMON | {"NoGravity": "1b"}, move, look))

    there = {"entity_alias": "cart", "is": "minecart", "pos": [4, 5.2, 2]}
    assert played(there, {"is": "item", "exists": False}).status == "passed"
    done = played(there | {"position_tolerance": 0.1})
    assert done.reason.endswith(
        "expected minecart within 0.1 of 4.0 5.2 2.0, but found minecart at 4.0 5.0 2.0. It was "
        f"teleported in tick 2 (event {done.failure.seq}), because of timeline[1] (tp) in tick 2."
    )
    for wrong in (
        {"is": "minecart", "count": 2},
        there | {"is": "item"},
        there | {"exists": False},
    ):
        assert played(wrong).status == "failed"
    assert played({"is": "item", "exists": True}).reason.endswith("Nothing ever added one.")


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ({"at": 0, "do": "explode"}, "the action `explode` is not supported"),
        (check(0, [0, 0, 0], "stone") | {"within": 5}, "the key `within` is not supported"),
        ({"at": 0, "do": "assert", "checks": [{"entity_alias": "a"}]}, "`a` is no entity"),
        (SUMMON | {"entity_type": "goat"}, "goat"),
        (place(0, [0, 1, 0], "daylight_detector"), "a rule that sim lacks"),
        (place(0, [0, 400, 0], "stone"), "beyond the world's heights"),
        ({"at": 0, "do": "fill", "region": [[0, 0, 0], [40] * 3], "with": "stone"}, "refused"),
    ],
)
def test_what_cannot_be_run_is_unsupported_though_its_checks_hold(run, tmp_path, entry, reason):
    done = run(flint(tmp_path, "odd", STONE, entry, check(40, [0, 0, 0], "stone")))
    assert done.status == "unsupported"
    assert reason in done.reason


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"at": 0, "do": "plcae"}, r"timeline\[0\]: unknown action `plcae`.\nDid you mean place"),
        ({"at": 0, "do": "remove"}, "the key `pos` is missing"),
        (place(-1, [0, 0, 0], "stone"), "at at: expected `int` >= 0"),
        (place(0, [0, 0, 0], "stoen"), "26.2 has no block minecraft:stoen"),
        (check(0, [0, 0, 0], {"id": "lever", "powerd": True}), "Did you mean powered"),
        (check(0, [0, 0, 0], {"id": "water", "level": 16}), "cannot be 16"),
        (check(0, [0, 0, 0], []), "`is` is empty"),
        (click(0, item="dirty_socks"), "26.2 has no item"),
        (STONE, "it checks nothing"),
    ],
)
def test_a_mistake_is_named_with_its_place(run, tmp_path, entry, words):
    with pytest.raises(BadInput, match=words):
        run(flint(tmp_path, "slip", entry))
