"""expectations.json: what a test expected of its machine, kept in its run for the report."""

import json
from pathlib import Path
from typing import ClassVar, Literal

import msgspec

from tickproof.files import write_atomic
from tickproof.formats import typed
from tickproof.formats.spec.world import Pos

FILE = "expectations.json"


class Signal(msgspec.Struct, frozen=True):
    """A pin, a bus or a checked cell."""

    name: str
    cells: list[Pos]
    """In world coordinates. A bus has its lowest bit first."""
    role: Literal["input", "output"] = "output"


class Expected(msgspec.Struct, frozen=True, omit_defaults=True):
    """What one signal had to be, from the game time `first` to `last`, both included."""

    signal: str
    value: int | str
    """The number on a pin or a bus, or else words, such as `redstone_lamp[lit=true]`."""
    first: int
    last: int
    within: int = 0
    """For how many ticks after `first` it could still be something else."""


class Failure(msgspec.Struct, frozen=True):
    """An expectation that was not met. `str` gives it as a user reads it."""

    tick: int
    """Counted from the start of the test."""
    time: int
    """The same moment in game time."""
    signal: str
    place: str
    """The wrong cell in the test's own words and coordinates."""
    pos: Pos
    """The wrong cell in world coordinates."""
    expected: str
    actual: str
    cause: str
    """What caused the actual value, or that nothing ever changed it."""
    seq: int | None = None
    """The last change of the cell, if there was one."""

    def __str__(self) -> str:
        return (
            f"At tick {self.tick}, {self.place}: expected {self.expected}, "
            f"but found {self.actual}. {self.cause}"
        )


class Expectations(msgspec.Struct):
    """The whole file."""

    VERSION: ClassVar[int] = 1

    test: str
    start: int
    """The game time of the test's tick 0."""
    signals: list[Signal] = []
    expected: list[Expected] = []
    failure: Failure | None = None
    stopped: str | None = None
    """Why it did not pass, if no `failure` says so."""
    unsupported: bool = False
    """Whether that is because the engine cannot run it."""
    version: int = VERSION


def write_expectations(run_dir: Path, expectations: Expectations) -> None:
    """Store the file in a run. Do it while the run is open, so that the seal covers it."""
    write_atomic(run_dir / FILE, json.dumps(msgspec.to_builtins(expectations)).encode() + b"\n")


def read_expectations(run_dir: Path) -> Expectations | None:
    """Read a run's file, or return None if the run is not a test's.

    Raises:
        BadInput: The file is malformed, or of an unknown version.
    """
    path = run_dir / FILE
    return typed.read(path, Expectations) if path.exists() else None
