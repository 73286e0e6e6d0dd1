"""A build fixture's task, for a level and a seed."""

from dataclasses import dataclass
from typing import Self

import msgspec

from tickproof.errors import BadInput
from tickproof.fixtures.fixture import Fixture
from tickproof.formats import typed
from tickproof.formats.build import Build
from tickproof.formats.run import SPEC
from tickproof.formats.spec import Spec
from tickproof.formats.spec.build import BuildTask
from tickproof.tasks.build import families
from tickproof.tasks.build.cases import PUBLIC_SEED, cases_of
from tickproof.tasks.build.reading import read_build


@dataclass(frozen=True)
class DrawnFixture(Fixture):
    """A fixture whose spec has the task itself, so that a stored run needs no generator."""

    build_task: BuildTask
    solution: Build | None
    """A build that passes, if one is known. The agent must never see it."""

    @classmethod
    def of(cls, fixture: Fixture, task: BuildTask, solution: Build | None) -> Self:
        """Return a fixture with this task in place of its own."""
        spec = typed.parse(_encoded(fixture.spec, task), Spec, fixture.dir / SPEC)
        return cls(fixture.dir, spec, task, solution)

    def spec_bytes(self) -> bytes:
        return _encoded(self.spec, self.build_task)


def levels_of(fixture: Fixture) -> range:
    """Return a build fixture's levels. A task that is written out has one."""
    family = fixture.spec.build
    return families.levels(family) if isinstance(family, str) else range(1, 2)


def drawn(fixture: Fixture, level: int, seed: int) -> DrawnFixture:
    """Draw a fixture's task. The machine of a repair task is not yet broken.

    Raises:
        BadInput: It is no build task, it has no such level, or its `machine` cannot be read.
    """
    spec = fixture.spec
    if spec.build is None:
        fix = "Name one that `tickproof fixtures` lists as build-NAME, or a spec of the kind build."
        raise BadInput(f"{fixture.name} is no build task.", fix=fix)
    if isinstance(spec.build, str):
        made = families.draw(spec.build, level, seed)
        return DrawnFixture.of(fixture, made.task, made.solution)
    if level != 1:
        raise BadInput(f"{fixture.name} has no level {level}.", fix="Leave --level out.")
    if spec.build.faults and not spec.machine:
        fix = "Set `machine` in its spec to the file of a build that passes."
        raise BadInput(f"{fixture.name} has no machine to break.", fix=fix)
    try:
        for each in (PUBLIC_SEED, seed):
            cases_of(spec.build, each)
    except typed.Mistake as error:
        raise typed.mistake_in(fixture.dir / SPEC, "build", str(error), error.fix) from error
    solution = read_build(fixture.file(spec.machine), spec.build).build if spec.machine else None
    return DrawnFixture.of(fixture, spec.build, solution)


def _encoded(spec: Spec, task: BuildTask) -> bytes:
    kept = {key: getattr(spec, key) for key in ("version", "name", "description", "kind", "task")}
    return msgspec.json.encode(kept | {"build": task}) + b"\n"
