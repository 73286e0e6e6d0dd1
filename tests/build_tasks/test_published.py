"""Builds that models made, against what a real server measured of them."""

from itertools import islice

import pytest
from msgspec.structs import replace

from tests.build_tasks.published import MACHINES, build_of, read, task_of
from tickproof.formats.block_states import block_id

pytestmark = pytest.mark.skipif(not MACHINES.is_dir(), reason="TICKPROOF_CORPUS has no machines")

BUILDS = sorted(path.name for path in MACHINES.glob("builds/*.json"))
QUICK = BUILDS[:: max(1, -(-len(BUILDS) // 12))]
PARTS = ("sticky_piston", "piston", "comparator", "repeater", "torch", "observer", "redstone_wire")


def test_every_published_task_can_be_written():
    assert len([task_of(name) for name in read("build-tasks.json")]) == 16


def with_one_part_less(build):
    """Each build that lacks one working part. A model may have left some that do nothing."""
    for name in PARTS:
        for part in (it for it in build.blocks if block_id(it.state).endswith(name)):
            yield replace(build, blocks=[it for it in build.blocks if it is not part])


@pytest.mark.parametrize(
    "name", [pytest.param(it, marks=() if it in QUICK else pytest.mark.slow) for it in BUILDS]
)
def test_a_build_has_its_real_ticks_and_volume_and_fails_once_broken(judged, name):
    saved = read(f"builds/{name}")
    task, build = task_of(saved["task"]), build_of(saved)
    graded = judged(task, build)
    assert graded.verdict == "pass", graded.reason
    assert (graded.ticks, graded.volume) == (saved["ticks"], saved["volume"])

    broken = (judged(task, it) for it in islice(with_one_part_less(build), 4))
    assert any((it.verdict, it.checks[-1].name) == ("fail", "cases") for it in broken)
