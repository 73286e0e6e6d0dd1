"""A machine that works becomes a repair task."""

import msgspec
import pytest
from msgspec.structs import replace

from tests.build_tasks.test_agents import as_agent
from tests.evaluation.conftest import Bench
from tests.support.command_line import result
from tickproof.errors import BadInput
from tickproof.formats.build import Build, BuiltBlock, BuiltEntity
from tickproof.formats.spec.build import BuildTask
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.changes import changed_cells, repair_score
from tickproof.tasks.build.faults import faults_of
from tickproof.tasks.build.repair import break_machine

FOLLOWS = msgspec.convert(
    {
        "size": [8, 3, 4],
        "inputs": {"A": None},
        "outputs": {"Q": None},
        "behaviour": {"kind": "formulas", "outputs": {"Q": "A"}, "cases": 3},
        "faults": 2,
    },
    BuildTask,
)
WIRE, REPEATER = "redstone_wire", "repeater[facing=west]"


def machine(*parts, beside=()):
    """A lever, these parts and a lamp in a row. What is `beside` them does nothing."""
    rows = {0: ["lever[face=floor]", *parts, "redstone_lamp"], 3: beside}
    blocks = [
        BuiltBlock((x, y, z), state)
        for z, row in rows.items()
        for x, part in enumerate(row)
        for y, state in enumerate(["stone", part])
    ]
    return Build(blocks, {"A": (0, 1, 0)}, {"Q": (len(parts) + 1, 1, 0)})


LINE = machine(WIRE, REPEATER, WIRE, REPEATER, beside=[REPEATER] * 3)


def edited(build, *blocks):
    return replace(build, blocks=list({it.pos: it for it in (*build.blocks, *blocks)}.values()))


@pytest.fixture(scope="module")
def task(trial_lab):
    return break_machine(trial_lab, FOLLOWS, LINE, 1)


def test_each_fault_breaks_the_machine_alone(judged, task):
    cells = changed_cells(LINE, task.start)
    assert len(cells) == 2
    for pos in cells:
        fault = next((it for it in task.start.blocks if it.pos == pos), BuiltBlock(pos, "air"))
        assert judged(task, edited(LINE, fault)).verdict == "fail"


def test_the_broken_machine_fails_and_the_intact_one_is_a_perfect_repair(judged, task):
    untouched, intact = judged(task, task.start), judged(task, LINE)
    assert (untouched.verdict, untouched.changed) == ("fail", 0)
    assert (intact.verdict, intact.changed) == ("pass", 2)
    assert repair_score(task, intact.changed) == 1
    assert (task.inputs, task.outputs) == (LINE.inputs, LINE.outputs)


def test_needless_changes_lower_the_score(judged, task):
    graded = judged(task, machine(WIRE, REPEATER, WIRE, REPEATER))
    assert (graded.verdict, graded.changed) == ("pass", 8)
    assert 0.9 < repair_score(task, 10_000) < repair_score(task, 8) < repair_score(task, 3) < 1


def test_a_block_that_a_lever_left_moved_is_no_change(judged, task):
    def piston(*states):
        return (BuiltBlock((0, 1, z), state) for z, state in enumerate(states, 1))

    rested = edited(LINE, *piston("sticky_piston[facing=south]", "stone", "air"))
    head = "piston_head[facing=south,type=sticky]"
    pushed = edited(LINE, *piston("sticky_piston[facing=south,extended=true]", head, "stone"))
    left_on = edited(pushed, BuiltBlock((0, 1, 0), "lever[face=floor,powered=true]"))
    assert changed_cells(rested, left_on) == [(0, 1, 2), (0, 1, 3)]
    assert judged(replace(task, start=rested), left_on).changed == 0


@pytest.fixture
def own_task(tmp_path):
    """A user's folder with a spec that names a machine."""
    folder = tmp_path / "line"
    folder.mkdir()
    spec = {"version": 1, "name": "line", "description": "Mend it.", "kind": "build"}
    spec |= {"build": FOLLOWS, "machine": "line.json"}
    (folder / "spec.json").write_bytes(msgspec.json.encode(spec))
    (folder / "line.json").write_bytes(msgspec.json.encode(LINE))
    return folder


def test_judge_counts_the_changes_to_a_users_machine_and_verify_agrees(own_home, own_task):
    judged = result("judge", own_task, own_task / "line.json")
    assert (judged["verdict"], judged["changed"]) == ("pass", 2)
    assert result("verify", judged["dir"])["changed"] == 2


@pytest.mark.slow
def test_an_agent_that_changes_more_than_was_broken_scores_less(
    own_task, lab_options, tmp_path_factory
):
    bench = Bench(own_task, lab_options, tmp_path_factory, "repairer")
    try:
        briefing = bench.begin()
        assert sorted(it.name for it in briefing.workspace.dir.iterdir()) == ["TASK.md", "mcp.json"]
        with as_agent(briefing) as client:
            blocks = [*LINE.blocks, BuiltBlock((7, 0, 0), "stone"), BuiltBlock((7, 1, 0), "stone")]
            listed = [{"pos": it.pos, "state": it.state} for it in blocks]
            client.call("place", {"blocks": listed, "origin": FOLLOWS.origin, "mode": "paste"})
        judged = bench.end()
    finally:
        bench.lab.down(remove=True)
    assert (judged.details["class"], judged.details["score"]) == ("PASS", 0.955)


def test_the_seed_decides_the_faults(trial_lab, task):
    assert break_machine(trial_lab, FOLLOWS, LINE, 1) == task
    assert break_machine(trial_lab, FOLLOWS, LINE, 2) != task


def test_a_machine_that_does_not_work_is_refused(trial_lab):
    with pytest.raises(BadInput, match=r"intact machine .* Case \d") as refused:
        break_machine(trial_lab, FOLLOWS, machine(WIRE, "glass"), 1)
    assert refused.value.code == "FIXTURE_INVALID"


def test_a_part_that_does_not_matter_is_no_fault(trial_lab):
    with pytest.raises(BadInput, match="Only 1 of 2 faults"):
        break_machine(trial_lab, FOLLOWS, machine(WIRE, beside=[WIRE]), 1)


def test_a_fault_that_harms_other_parts_is_drawn_again(trial_lab):
    # Without the target, the dust on top of it would drop too.
    on_target = edited(machine(WIRE), BuiltBlock((1, 0, 0), "target"))
    with pytest.raises(BadInput, match="Only 1 of 2 faults"):
        break_machine(trial_lab, FOLLOWS, on_target, 1)


def test_a_fault_that_putting_the_part_back_does_not_mend_is_drawn_again(trial_lab):
    # Removing the dust that the observer watches sets a latch, which keeps the lamp lit for good.
    parts = dict.fromkeys([(2, 1), (3, 1), (4, 1), (4, 0), (4, 3)], WIRE)
    parts |= {(3, 0): "repeater[facing=east]", (4, 2): "observer[facing=south]"}
    blocks = [BuiltBlock((x, 0, z), "stone") for x, z in parts]
    blocks += [BuiltBlock((x, 1, z), state) for (x, z), state in parts.items()]
    latching = replace(edited(machine(WIRE), *blocks), placement="silent")
    with pytest.raises(BadInput, match="Only 1 of 2 faults"):
        break_machine(trial_lab, FOLLOWS, latching, 1)


def test_a_task_without_faults_is_no_repair(judged):
    assert judged(replace(FOLLOWS, faults=0, start=LINE), LINE).changed is None


def test_parts_are_removed_turned_and_retimed_unless_spared():
    full = BuiltBlock((5, 1, 3), "hopper", '{Items:[{Slot:0b,id:"stone",count:1}]}')
    extended = BuiltBlock((6, 1, 3), "piston[extended=true]")
    faults = list(faults_of(edited(machine(REPEATER, WIRE), full, extended), {(2, 1, 0)}, Draw(1)))
    assert {fault.pos for fault in faults} == {(1, 1, 0)}
    sorts = sorted(("delay=1" in it.state, "facing=west" in it.state) for it in faults)
    assert sorts == [(False, False), (False, True), (True, False)]


@pytest.mark.parametrize(
    ("before", "after", "changed"),
    [
        (["repeater"], ["repeater[delay=1,facing=north,locked=true,powered=true]"], False),
        (["redstone_wire"], ["redstone_wire[east=side,power=9]"], False),
        (["air"], ["piston_head"], False),
        (["comparator", "{OutputSignal:3}"], ["comparator"], False),
        (["repeater"], ["repeater[delay=2]"], True),
        (["comparator"], ["comparator[mode=subtract]"], True),
        (["stone"], ["glass"], True),
        (["barrel", "{Items:[{id:egg}]}"], ["barrel", "{Items:[{id:egg,count:2}]}"], True),
    ],
)
def test_only_what_a_builder_chooses_is_a_change(before, after, changed):
    builds = (Build([BuiltBlock((0, 0, 0), *block)]) for block in (before, after))
    assert bool(changed_cells(*builds)) == changed


def test_an_entity_is_a_change():
    cart = BuiltEntity("minecart", (1.5, 0, 2.5))
    assert changed_cells(Build([]), Build([], entities=[cart])) == [(1, 0, 2)]
