"""The solutions of the families pistons, carts and repair."""

import pytest
from msgspec.structs import replace

from tickproof.tasks.build.families import draw
from tickproof.tasks.build.repair import break_machine

SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 16))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("family", ["pistons", "carts"])
def test_the_solution_passes_wherever_the_plot_is(judged, family, level, seed):
    drawn = draw(family, level, seed)
    task = replace(drawn.task, origin=(37 * seed - 200, 100 - seed, 50 - 11 * seed))
    graded = judged(task, drawn.solution, seed)
    assert graded.verdict == "pass", graded.reason


def repairs():
    """Large machines take long to break, so the default run has the smallest of each level."""
    for level, faults in enumerate([1, 3, 5], 1):
        seeds = sorted(range(12), key=lambda it: len(draw("repair", level, it).solution.blocks))
        yield level, faults, seeds[0]
        yield from (pytest.param(level, faults, it, marks=pytest.mark.slow) for it in seeds[1:])


@pytest.mark.parametrize(("level", "faults", "seed"), list(repairs()))
def test_the_intact_machine_is_a_repair_of_just_the_faults(trial_lab, judged, level, faults, seed):
    drawn = draw("repair", level, seed)
    task = break_machine(trial_lab, drawn.task, drawn.solution, seed)
    assert judged(task, task.start, seed).verdict == "fail"
    graded = judged(task, drawn.solution, seed)
    assert (graded.verdict, graded.changed) == ("pass", faults), graded.reason


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("family", ["pistons", "carts"])
def test_the_seed_changes_the_task(family, level):
    assert len({repr(draw(family, level, seed).task) for seed in range(10)}) == 10


def test_the_large_door_must_close_its_centre_with_the_material(judged):
    drawn = draw("pistons", 3, 0)
    kept = [it for it in drawn.solution.blocks if "observer" not in it.state]
    assert "(closing 1)" in judged(drawn.task, replace(drawn.solution, blocks=kept)).reason
