"""series.json: the plan of many evaluations of one agent, and which of them have finished."""

from itertools import count, takewhile
from pathlib import Path
from typing import Annotated, ClassVar

import msgspec

from tickproof.files import write_atomic
from tickproof.formats import bundle, typed
from tickproof.formats.citation import Citation
from tickproof.formats.evaluation import Agent, Limits

SERIES = "series.json"


class SeriesTask(msgspec.Struct, frozen=True):
    """A fixture at one level."""

    fixture: str
    family: str
    """The bundled family that it is drawn from, or else the fixture's name."""
    level: int
    sha256: str
    """Of the fixture's spec."""


class Plan(msgspec.Struct, frozen=True):
    """What was asked for. Only the same plan may go on in the same folder."""

    agent: Agent
    """It has a command only if the user gave one."""
    scripted: str | None
    """The name of a bundled agent."""
    tasks: list[SeriesTask]
    runs: int
    """Of each task."""
    limits: Limits
    engine: str
    seed: int | None
    gate: Citation | None

    def task_of(self, number: int) -> SeriesTask:
        """Return a run's task. Tasks take turns, so that half a series covers them all."""
        return self.tasks[(number - 1) % len(self.tasks)]


class Finished(msgspec.Struct, frozen=True):
    """The attempt that ended a run. The run is never made again, even if its folder is gone."""

    attempt: Annotated[int, msgspec.Meta(ge=1, le=10_000)]
    digest: str | None
    scored: bool
    """Whether the agent had a fair try. If so, losing the evidence does not excuse it."""


class Series(msgspec.Struct, kw_only=True):
    """The contents of series.json. It holds no verdict."""

    VERSION: ClassVar = 1

    version: int = VERSION
    plan: Plan
    seeds: list[int]
    """One for each run, drawn at the start, so that no interruption gives an easier challenge."""
    finished: dict[int, Finished] = {}
    """By the run's number, from 1."""

    def __post_init__(self) -> None:
        if not self.seeds or len(self.seeds) != len(self.plan.tasks) * self.plan.runs:
            raise typed.Mistake("the seeds do not fit the plan", "Restore the file from a copy.")

    @staticmethod
    def read(folder: Path) -> "Series":
        """Read a folder's record, or raise BadInput."""
        return typed.read(folder / SERIES, Series)

    def write(self, folder: Path) -> None:
        """Store the record."""
        write_atomic(folder / SERIES, bundle.encode(self))


def attempt_dir(folder: Path, number: int, attempt: int) -> Path:
    """Return the folder of one attempt at a run."""
    return folder / f"run-{number}" / f"attempt-{attempt}"


def attempts_at(folder: Path, number: int) -> list[Path]:
    """List the folders of the attempts that were begun at a run, from the first."""
    return list(takewhile(Path.is_dir, (attempt_dir(folder, number, it) for it in count(1))))
