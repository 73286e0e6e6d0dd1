"""Which tasks a series has, and whether a folder was made for the same plan."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from tickproof.acceptance.evaluation.perform.request import Request
from tickproof.errors import BadInput
from tickproof.files import sha256_file
from tickproof.fixtures.fixture import Fixture, bundled_fixtures, load_fixture
from tickproof.formats.run import SPEC
from tickproof.formats.series import SERIES, Plan, SeriesTask
from tickproof.tasks.build import families
from tickproof.tasks.perform import performer_of

WHOLE_SET = "build-all"
"""Stands for every family of the bundled build tasks."""


def tasks_named(names: Sequence[str], levels: Sequence[int]) -> list[tuple[Fixture, int]]:
    """Return each fixture with each level, once.

    Args:
        names: Fixtures, by name or folder, or WHOLE_SET.
        levels: With none, a fixture is set at level 1, and the whole set at all its levels.

    Raises:
        BadInput: A fixture cannot be loaded, or two have the same name.
    """
    tasks: dict[tuple[str, int], tuple[Fixture, int]] = {}
    for name in names:
        for fixture in _whole_set() if name == WHOLE_SET else [load_fixture(name)]:
            for level in levels or (performer_of(fixture).levels() if name == WHOLE_SET else [1]):
                other, _ = tasks.setdefault((fixture.name, level), (fixture, level))
                if other.dir != fixture.dir:
                    problem = f"{other.dir} and {fixture.dir} are both named {fixture.name}."
                    raise BadInput(problem, fix="Change the `name` in one spec.")
    return [tasks[key] for key in sorted(tasks)]


def family_of(fixture: Fixture) -> str:
    """Return what a fixture's runs are counted under: its bundled family, or else its name."""
    return fixture.spec.build if isinstance(fixture.spec.build, str) else fixture.name


def plan_of(requests: Sequence[Request], runs: int) -> Plan:
    """Check the requests, which differ only in their task, and describe them."""
    tasks = []
    for request in requests:
        fixture = request.checked_fixture()
        sha256 = sha256_file(fixture.dir / SPEC)
        tasks.append(SeriesTask(fixture.name, family_of(fixture), request.level, sha256))
    first = requests[0]
    scripted, engine = first.script[-1] if first.script else None, first.options.engine
    return Plan(first.agent, scripted, tasks, runs, first.limits, engine, first.seed, first.gate)


def require_same(stored: Plan, wanted: Plan, folder: Path) -> None:
    """Raise BadInput, naming what differs, unless a folder's plan is the one that is asked for."""
    was, now = _terms(stored), _terms(wanted)
    for name in was:
        if was[name] != now[name]:
            raise BadInput(
                f"{folder} holds another series. It has {name} {was[name]}, not {now[name]}.",
                fix=f"Give the same options as before, which its {SERIES} has, or another --out.",
                code="exists",
            )


def _whole_set() -> list[Fixture]:
    bundled, in_set = map(load_fixture, bundled_fixtures()), families.families()
    return [fixture for fixture in bundled if fixture.spec.build in in_set]


def _terms(plan: Plan) -> dict[str, str]:
    terms = {
        "the scripted agent": plan.scripted,
        **{
            f"the {key.replace('_', ' ')}": it
            for key, it in msgspec.structs.asdict(plan.agent).items()
        },
        "the tasks": [f"{task.fixture} {task.level}" for task in plan.tasks],
        "specs with the hashes": list(dict.fromkeys(task.sha256[:12] for task in plan.tasks)),
        "--runs": plan.runs,
        "--time-limit": float(plan.limits.seconds),
        "--max-calls": plan.limits.calls,
        "--engine": plan.engine,
        "--seed": plan.seed,
        "the gate": plan.gate and plan.gate.digest,
    }
    return {
        name: "none" if it is None else msgspec.json.encode(it, order="sorted").decode()
        for name, it in terms.items()
    }
