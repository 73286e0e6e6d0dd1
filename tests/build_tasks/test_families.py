"""The fixed tasks, and the families logic, arithmetic, memory and timing."""

import hashlib

import msgspec
import pytest
from msgspec.structs import replace

from tests.build_tasks.published import MACHINES, build_of, read
from tickproof.errors import BadInput
from tickproof.formats.build import BuiltBlock
from tickproof.formats.spec.build import BuildTask
from tickproof.tasks.build.families import FIXED, draw, families, levels

CIRCUITS = ["logic", "arithmetic", "memory", "timing"]
DRAWN = [(name, level) for name in CIRCUITS for level in levels(name)]
TASKS = [*((name, level) for name in FIXED for level in levels(name)), *DRAWN]
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 16))]

PUBLISHED = {"logic_xor": "xor", "mem_tff": "toggle", "time_clock20": "clock"}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("family", "level"), TASKS)
def test_the_solution_passes_wherever_the_plot_is(judged, family, level, seed):
    drawn = draw(family, level, seed)
    task = replace(drawn.task, origin=(37 * seed - 200, 100 - seed, 50 - 11 * seed))
    graded = judged(task, drawn.solution, seed)
    assert graded.verdict == "pass", graded.reason
    if task.max_volume:
        room = 1 if level == 3 else 1.1
        assert graded.volume <= task.max_volume <= graded.volume * room + 10


@pytest.mark.parametrize(("family", "level"), DRAWN)
def test_a_solution_fails_the_task_of_another_seed(judged, family, level):
    graded = judged(draw(family, level, 0).task, draw(family, level, 1).solution)
    assert (graded.verdict, graded.checks[-1].name) == ("fail", "cases"), graded.reason


@pytest.mark.parametrize(("family", "level"), DRAWN)
def test_the_seed_changes_the_task_and_its_goal(family, level):
    tasks = [draw(family, level, seed).task for seed in range(12)]
    different = len({repr(task.behaviour) for task in tasks})
    assert different == len({task.goal for task in tasks}) >= (5 if level == 1 else 10)


@pytest.mark.parametrize(("family", "level"), TASKS)
def test_a_task_is_one_that_a_spec_could_hold(family, level):
    task = draw(family, level, 0).task
    assert msgspec.json.decode(msgspec.json.encode(task), type=BuildTask) == task
    assert (task.max_volume and task.max_ticks) or level == 1 or family in FIXED


def test_a_seed_asks_for_the_same_on_every_system():
    goals = " ".join(draw(family, level, 7).task.goal for family, level in TASKS)
    assert hashlib.sha256(goals.encode()).hexdigest()[:16] == "897f8a351cf0057e"


def test_a_solution_that_sprawls_fails(judged):
    drawn = draw("logic", 2, 0)
    width = max(block.pos[0] for block in drawn.solution.blocks) + 1
    wider = [*drawn.solution.blocks, BuiltBlock((width + 1, 0, 0), "stone")]
    graded = judged(drawn.task, replace(drawn.solution, blocks=wider))
    assert graded.reason.startswith("The build's volume is")


def test_a_solution_with_slow_repeaters_fails(judged):
    drawn = draw("logic", 2, 0)
    slow = [
        replace(it, state=it.state.replace("delay=1", "delay=2")) for it in drawn.solution.blocks
    ]
    graded = judged(drawn.task, replace(drawn.solution, blocks=slow))
    assert graded.reason.startswith("The build's ticks is")


@pytest.mark.skipif(not MACHINES.is_dir(), reason="TICKPROOF_CORPUS has no machines")
@pytest.mark.parametrize(("published", "family"), PUBLISHED.items())
def test_published_builds_pass_the_fixed_tasks(judged, published, family):
    names = sorted(path.name for path in MACHINES.glob(f"builds/*__{published}__*.json"))
    assert names
    for name in names:
        graded = judged(draw(family).task, build_of(read(f"builds/{name}")))
        assert graded.verdict == "pass", f"{name}: {graded.reason}"


def test_the_set_has_its_families_and_not_the_fixed_tasks():
    assert set(families()) == {*CIRCUITS, "pistons", "carts", "repair"}


@pytest.mark.parametrize(
    ("family", "level", "fix"),
    [("logik", 1, "Did you mean logic?"), ("kit", 1, "Use one of"), ("xor", 2, "Use level 1.")],
)
def test_an_unknown_task_is_refused(family, level, fix):
    with pytest.raises(BadInput) as refused:
        draw(family, level)
    assert fix in refused.value.fix
