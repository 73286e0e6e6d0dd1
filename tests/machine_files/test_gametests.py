"""Block-based GameTests, with and without a test instance."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.machine_files.samples import delay_line, gametest, marker, structure, write_json
from tickproof import nbt
from tickproof.errors import BadInput
from tickproof.structures.turning import turned
from tickproof.testing import runner as running
from tickproof.testing.clearing import can_undo


def command(text):
    return "command_block", f'{{Command:"{text}"}}'


def test_power_on_an_accept_block_passes(run, tmp_path):
    done = run(gametest(tmp_path, "line"))
    assert (done.name, done.status, done.ticks) == ("line", "passed", 8)


def test_power_on_a_fail_block_fails_with_its_message_and_cause(run, tmp_path):
    done = run(gametest(tmp_path, "line", delay_line("fail")))
    assert done.reason == (
        'At tick 8, the fail block at 2 1 0: expected no power, but found power ("too soon"). '
        "The last change near it was repeater to powered=true at 1 1 0, in tick 8 "
        f"(event {done.failure.seq}), because of the start block at 0 1 0 in tick 0."
    )


def test_a_machine_that_does_nothing_fails_after_400_ticks(run, tmp_path):
    done = run(gametest(tmp_path, "line", delay_line(facing="east")))
    assert (done.status, done.ticks) == ("failed", 400)
    assert done.reason.endswith("within 400 ticks, but found none. No block ever changed.")


@pytest.mark.parametrize(("max_ticks", "status"), [(7, "failed"), (8, "passed")])
def test_an_instance_sets_the_time_limit(run, tmp_path, max_ticks, status):
    gametest(tmp_path, "line", max_ticks=max_ticks)
    assert run(tmp_path).status == status


@pytest.mark.parametrize(("setup_ticks", "ticks"), [(0, 3), (2, 1)])
def test_the_machine_runs_during_the_setup_ticks(run, tmp_path, setup_ticks, ticks):
    plate = {(0, 1, 0): "stone", (0, 2, 0): "oak_pressure_plate", (0, 3, 0): "air"}
    blocks = plate | {(1, 1, 0): marker("accept"), (3, 0, 0): marker("start")}
    item = nbt.parse_snbt('{id:"minecraft:item",Item:{id:"minecraft:stone",count:1}}')
    structure(tmp_path / "drop.nbt", blocks, [nbt.Entity((0.5, 2.45, 0.5), (0, 2, 0), item)])
    done = run(write_json(tmp_path / "drop.json", {"max_ticks": 20, "setup_ticks": setup_ticks}))
    assert (done.status, done.ticks) == ("passed", ticks)


def test_rotation_turns_the_machine_and_a_failure_keeps_the_files_coordinates(run, tmp_path):
    done = run(gametest(tmp_path, "line", delay_line("fail"), rotation="clockwise_90"))
    assert (done.failure.place, done.failure.pos) == ("the fail block at 2 1 0", (0, 1, 2))


def test_turning_follows_every_kind_of_direction():
    states = {
        "rail[shape=north_east]": "rail[shape=south_east]",
        "rail[shape=east_west]": "rail[shape=north_south]",
        "rail[shape=ascending_west]": "rail[shape=ascending_north]",
        "oak_log[axis=x]": "oak_log[axis=z]",
        "oak_sign[rotation=14]": "oak_sign[rotation=2]",
        "crafter[orientation=up_west]": "crafter[orientation=up_north]",
        "redstone_wire[north=up,west=side]": "redstone_wire[east=up,north=side]",
    }
    blocks = tuple(nbt.Block((x, 0, 0), f"minecraft:{it}") for x, it in enumerate(states))
    frame = nbt.Entity((1.5, 0.5, 0.25), (1, 0, 0), nbt.parse_snbt("{Facing:3b}"))
    before = nbt.Structure((7, 1, 2), blocks, (frame,), 4556)
    after = turned(before, 1)
    assert [it.state.removeprefix("minecraft:") for it in after.blocks] == list(states.values())
    (entity,) = after.entities
    assert (entity.pos, entity.block_pos, entity.nbt["Facing"]) == ((1.75, 0.5, 1.5), (1, 0, 1), 4)
    assert replace(turned(after, 3), entities=()) == replace(before, entities=())


@pytest.mark.parametrize(("sky_access", "status"), [(False, "failed"), (True, "passed")])
def test_barriers_enclose_a_test_unless_it_needs_the_sky(run, tmp_path, sky_access, status):
    blocks = {
        (0, 2, 0): "piston[facing=up]",
        (0, 1, 0): "observer[facing=up]",
        (0, 0, 0): marker("accept"),
        (1, 2, 0): marker("start"),
    }
    assert run(gametest(tmp_path, "sky", blocks, sky_access=sky_access)).status == status


@pytest.fixture(params=["reset", "cleared"])
def either_way(request, monkeypatch):
    """The real game cannot be reset, so its way of sharing a lab is tried on this engine too."""
    if request.param == "cleared":
        monkeypatch.setattr(running, "load_engine", lambda _: SimpleNamespace(can_reset=False))


def drops_test(folder, name, **settings):
    """Passes if a broken block drops onto a plate, as it does by the default game rules."""
    blocks = {
        (0, 1, 0): marker("start"),
        (1, 1, 0): command("setblock ~2 ~1 ~ air destroy"),
        (3, 0, 0): marker("accept"),
        (3, 1, 0): "oak_pressure_plate",
        (3, 2, 0): "dirt",
        (2, 1, 0): "glass",
        (2, 2, 0): "glass",
    }
    return gametest(folder, name, blocks, **{"max_ticks": 40} | settings)


@pytest.mark.usefixtures("either_way")
def test_an_environment_holds_for_its_own_test_only(run, tmp_path):
    rules = {"type": "minecraft:game_rules", "rules": {"minecraft:block_drops": False}}
    write_json(tmp_path / "no_drops.json", {"type": "all_of", "definitions": ["default", rules]})
    assert run(drops_test(tmp_path, "without", environment="demo:no_drops")).status == "failed"
    assert run(drops_test(tmp_path, "with")).status == "passed"


@pytest.mark.usefixtures("either_way")
def test_a_test_finds_nothing_that_the_one_before_left(run, tmp_path):
    litter = {
        (0, 0, 0): command("summon item ~3 ~ ~9 {Item:{id:stone},NoGravity:1b}"),
        (0, 2, 0): command("setblock ~3 ~ ~9 stone"),
    }
    assert run(gametest(tmp_path, "litters", delay_line() | litter)).status == "passed"
    look = "execute if block ~3 ~ ~9 air unless entity @e run setblock ~3 ~-1 ~ redstone_block"
    blocks = {(0, 1, 0): marker("start"), (0, 2, 0): command(look), (4, 1, 0): marker("accept")}
    assert run(gametest(tmp_path, "looks", blocks)).status == "passed"


@pytest.mark.parametrize(
    ("text", "is_undone"),
    [
        ("execute as @e at @s run setblock ~ ~ ~ stone", True),
        ("/data merge block 0 0 0 {}", True),
        ("gamerule block_drops false", False),
        ("execute if entity @e run weather rain", False),
        ("execute store result storage a:b c int 1 run data get block 0 0 0", False),
    ],
)
def test_clearing_is_trusted_only_after_commands_on_blocks_and_entities(text, is_undone):
    assert can_undo(text) is is_undone


def test_attempts_go_on_until_enough_pass_or_too_few_can(run, tmp_path, monkeypatch):
    plays, attempt = [], running.Runner._attempt
    monkeypatch.setattr(
        running.Runner, "_attempt", lambda *args, **kw: plays.append(1) or attempt(*args, **kw)
    )
    twice = {"max_attempts": 4, "required_successes": 2}
    assert (run(gametest(tmp_path, "good", **twice)).status, len(plays)) == ("passed", 2)
    assert (run(gametest(tmp_path, "bad", max_ticks=1, **twice)).status, len(plays)) == (
        "failed",
        5,
    )


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"type": "minecraft:function", "function": "demo:f"}, "only block-based tests"),
        ({"environment": "demo:missing"}, "the environment demo:missing"),
        ({"environment": {"type": "function", "setup": "demo:f"}}, "cannot be set up"),
        ({"environment": {"type": "weather", "weather": "rain"}}, "`weather rain`"),
    ],
)
def test_a_setting_that_cannot_be_honoured_is_unsupported(run, tmp_path, settings, reason):
    done = run(gametest(tmp_path, "line", **settings))
    assert done.status == "unsupported"
    assert reason in done.reason


def test_a_mob_is_unsupported_though_the_machine_would_pass(run, tmp_path):
    goat = nbt.Entity((3.5, 1, 0.5), (3, 1, 0), nbt.parse_snbt('{id:"minecraft:goat"}'))
    done = run(structure(tmp_path / "goat.nbt", delay_line(), [goat]))
    assert done.status == "unsupported"
    assert "goat" in done.reason


@pytest.mark.parametrize(("wool", "status"), [("red_wool", "failed"), ("stone", "passed")])
def test_the_older_form_is_decided_by_note_blocks(run, tmp_path, wool, status):
    blocks = {(0, 0, 0): "lime_wool", (1, 1, 0): "red_terracotta", (2, 0, 0): wool}
    blocks |= {(0, 1, 0): "note_block", (2, 1, 0): "note_block"}
    assert run(structure(tmp_path / "old.snbt", blocks, data_version=2724)).status == status


def test_faulty_settings_and_missing_blocks_are_errors(run, tmp_path):
    with pytest.raises(BadInput, match="Did you mean rotation"):
        run(gametest(tmp_path, "slip", rotaton="180"))
    (tmp_path / "slip.json").write_text('{"max_ticks": 5')
    with pytest.raises(BadInput, match="not JSON"):
        run(tmp_path / "slip.snbt")
    with pytest.raises(BadInput, match="no test block in the mode start"):
        run(structure(tmp_path / "idle.nbt", {(0, 0, 0): marker("accept")}))
