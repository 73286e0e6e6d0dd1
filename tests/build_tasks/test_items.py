"""The rules for items and carts, each broken by a changed solution."""

import pytest
from msgspec.structs import replace

from tickproof.formats.build import BuiltBlock, BuiltEntity
from tickproof.tasks.build.families import draw
from tickproof.tasks.build.stacks import items_in

GATE, STORE = draw("carts", 1, 1), draw("carts", 3, 1)
WANTED = GATE.task.behaviour.deliveries[0].item


def without(build, name):
    """Pasted, so that the rest no longer has power from what is missing."""
    kept = [it for it in build.blocks if name not in it.state]
    return replace(build, blocks=kept, placement="paste")


def stack(item, count=1):
    return f'{{Slot:0b,id:"{item}",count:{count}}}'


def with_barrel(stacks):
    barrel = BuiltBlock((0, 0, 0), "barrel", f"{{Items:[{stacks}]}}")
    return replace(GATE.solution, blocks=[*GATE.solution.blocks, barrel])


def test_items_must_wait_until_they_are_asked_for(judged):
    graded = judged(GATE.task, without(GATE.solution, "torch"))
    assert "(before asking for" in graded.reason
    assert "A was expected to hold nothing, but held" in graded.reason


def test_items_must_arrive(judged):
    graded = judged(GATE.task, without(GATE.solution, "hopper[facing=down"))
    assert graded.verdict == "fail"
    assert graded.reason.endswith("but held nothing.")


def test_the_ticks_are_those_of_the_last_item(judged):
    def ticks(count):
        delivery = replace(GATE.task.behaviour.deliveries[0], count=count, up_to=None)
        behaviour = replace(GATE.task.behaviour, deliveries=[delivery])
        return judged(replace(GATE.task, behaviour=behaviour), GATE.solution).ticks

    assert ticks(6) - ticks(3) == 3 * 8


def test_a_cart_must_leave_again(judged):
    graded = judged(STORE.task, without(STORE.solution, "torch"))
    assert "(after " in graded.reason
    assert "station was expected to hold nothing" in graded.reason


BOXED = f"{{id:shulker_box,components:{{container:[{{slot:0,item:{stack(WANTED)}}}]}}}}"


@pytest.mark.parametrize(
    "build",
    [
        with_barrel(stack(WANTED.removeprefix("minecraft:"))),
        with_barrel(BOXED),
        replace(GATE.solution, entities=[BuiltEntity("item", (0, 0, 0), f"{{Item:{BOXED}}}")]),
    ],
)
def test_a_build_may_not_bring_the_wanted_items(judged, build):
    graded = judged(GATE.task, build)
    assert graded.verdict == "fail"
    assert "of its own, and may bring none. Take out those at 0 0 0." in graded.reason


def test_a_build_may_bring_other_items_and_what_the_task_grants(judged):
    assert judged(GATE.task, with_barrel(stack("stick", 64))).verdict == "pass"
    task = replace(GATE.task, behaviour=replace(GATE.task.behaviour, may_bring=2))
    assert judged(task, with_barrel(stack(WANTED, 2))).verdict == "pass"
    assert "brings 3" in judged(task, with_barrel(stack(WANTED, 3))).reason


def test_unreadable_data_holds_no_items():
    assert not items_in("{Items:[{id:")
