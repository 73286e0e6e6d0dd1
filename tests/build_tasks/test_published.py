"""Builds that models made, against what a real server measured of them."""

import msgspec
import pytest

from tests.build_tasks.published import MACHINES, build_of, read, task_of

pytestmark = pytest.mark.skipif(not MACHINES.is_dir(), reason="TICKPROOF_CORPUS has no machines")

BUILDS = sorted(path.name for path in MACHINES.glob("builds/*.json"))


def test_every_published_task_can_be_written():
    assert len([task_of(name) for name in read("build-tasks.json")]) == 16


@pytest.mark.parametrize("name", BUILDS)
def test_a_build_has_its_real_ticks_and_volume_and_fails_once_broken(judged, name):
    saved = read(f"builds/{name}")
    task, build = task_of(saved["task"]), build_of(saved)
    graded = judged(task, build)
    assert graded.verdict == "pass", graded.reason
    assert (graded.ticks, graded.volume) == (saved["ticks"], saved["volume"])

    inert = ("lever", "lamp", "stone", "concrete", "glass")
    kept = [it for it in build.blocks if it.state.partition("[")[0].endswith(inert)]
    broken = judged(task, msgspec.structs.replace(build, blocks=kept))
    assert (broken.verdict, broken.checks[-1].name) == ("fail", "cases")
