"""What the formats of test files share: a case, and one attempt at it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol

from tickproof.client import Client
from tickproof.client.causes import Start
from tickproof.errors import Blocked, TickproofError
from tickproof.formats.expectations import Expectations, Expected, Failure, Signal
from tickproof.formats.spec.world import Pos
from tickproof.nbt.box import Box

Status = Literal["passed", "failed", "unsupported"]


def unsupported(reason: str) -> Blocked:
    """The error for a test that this engine, or Tickproof, cannot run."""
    return Blocked(reason, code="unsupported")


def spelt(pos: Sequence[float]) -> str:
    """A position as commands and messages give it."""
    return " ".join(map(str, pos))


class Attempt:
    """One run of a test on an empty, frozen lab.

    Attributes:
        tick: How many ticks have run since `begin`.
        gaps: The rules that the engine found it lacks, as `not_modelled` lists them.
    """

    def __init__(self, client: Client, engine: str, name: str) -> None:
        self.client, self.engine = client, engine
        self.start, self.tick = Start(0, 0), 0
        self.gaps: list[dict[str, Any]] = []
        self.expectations = Expectations(name, 0)

    def begin(self, origin: Pos = (0, 0, 0)) -> None:
        """End the set-up. This is tick 0."""
        receipt = self.client.call("phase", {"phase": "experiment"}).receipt
        self.start, self.tick = Start(receipt.last_seq, receipt.time, origin), 0
        self.expectations.start = receipt.time

    def timeline(self, steps: list[dict[str, Any]], **args: Any) -> dict[str, Any]:
        """Run steps whose ticks count from now, and return the result."""
        result = self.client.call("timeline", {"steps": steps, **args}).value
        self.tick += result["ticks"]
        self.gaps += result.get("not_modelled", ())
        return result

    def expect(self, signal: Signal, value: str, first: int, last: int, within: int = 0) -> None:
        """Note for the report what a signal had to be, from one tick to another."""
        if signal not in self.expectations.signals:
            self.expectations.signals.append(signal)
        times = self.start.time + first, self.start.time + last
        self.expectations.expected.append(Expected(signal.name, value, *times, within))

    def fail(
        self, signal: Signal, place: str, values: tuple[str, str], cause: tuple[str, int | None]
    ) -> None:
        """Fail now. `values` are the expected and the actual one."""
        time, pos = self.start.time + self.tick, signal.cells[0]
        self.expectations.failure = Failure(
            self.tick, time, signal.name, place, pos, *values, *cause
        )


class Script(Protocol):
    """What a test file compiles to."""

    @property
    def box(self) -> Box:
        """The cells that it uses."""

    @property
    def entity_types(self) -> set[str]:
        """The types of the entities to follow."""

    def play(self, attempt: Attempt) -> None:
        """Set the test up and run it. It passes unless it calls `attempt.fail`."""


@dataclass(frozen=True)
class Case:
    """One test that was found."""

    name: str
    file: Path
    script: Script | TickproofError
    """What to run, or why there is nothing to run."""
    tags: Sequence[str] = ()
    notes: Sequence[str] = ()
    """What of its file was changed on the way to 26.2."""
    required: bool = True
    manual: bool = False
    attempts: int = 1
    successes: int = 1
    """How many of the attempts must pass."""


@dataclass(frozen=True)
class CaseResult:
    """How a test went."""

    name: str
    file: Path
    required: bool
    status: Status
    ticks: int = 0
    reason: str | None = None
    failure: Failure | None = None
    run: Path | None = None
    report: Path | None = None
    seconds: float = 0
    notes: Sequence[str] = ()
