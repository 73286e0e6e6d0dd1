"""What the benchmarks share: timing in alternating turns, a row of the table, and labs."""

import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from tickproof.client import Client
from tickproof.client.calls import values_of
from tickproof.fixtures.fixture import load_fixture
from tickproof.fixtures.world import Call, up
from tickproof.labs import Lab, LabOptions, start_lab

HEADER = "| Measure | Baseline | Ratio | Middle half | Aim | Result |\n|---|---|---|---|---|---|"
ROM = load_fixture("minecart-rom")

Turn = Callable[[], float]
"""Does some work once, and returns the seconds that count."""

_SMALL_RATIO = 0.1
_NAMES = (f"bench-{number}" for number in count())


@dataclass(frozen=True)
class Row:
    """Some work beside its baseline. `pairs` has the seconds of both in each turn."""

    measure: str
    baseline: str
    limit: float
    pairs: list[tuple[float, float]]

    @property
    def ratios(self) -> list[float]:
        """How many times as long as the baseline the work took, in each turn."""
        return [work / baseline for work, baseline in self.pairs]

    @property
    def met(self) -> bool:
        """Whether the median ratio is within the limit."""
        return statistics.median(self.ratios) <= self.limit

    def __str__(self) -> str:
        work, baseline = (_duration(statistics.median(it)) for it in zip(*self.pairs, strict=True))
        low, median, high = statistics.quantiles(self.ratios, n=4, method="inclusive")
        digits = 2 if self.limit >= _SMALL_RATIO else 3
        cells = (
            f"{self.measure}: {work}",
            f"{self.baseline}: {baseline}",
            f"{median:.{digits}f}",
            f"{low:.{digits}f} to {high:.{digits}f}",
            f"at most {self.limit:g}",
            "met" if self.met else "**missed**",
        )
        return f"| {' | '.join(cells)} |"


def alternate(
    work: Turn, baseline: Turn, *, turns: int, warm_up: int = 1
) -> list[tuple[float, float]]:
    """Time both by turns, so that a change in the machine's speed affects them alike."""
    return [(work(), baseline()) for _ in range(warm_up + turns)][warm_up:]


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """Return the mean time of `work` on the wall clock."""
    start = time.perf_counter()
    for _ in range(repeats):
        work()
    return (time.perf_counter() - start) / repeats


@contextmanager
def running_lab(*, rom: bool = False, audit: bool = True) -> Iterator[Lab]:
    """Start a server, empty or with the ROM, and remove it afterwards."""
    options = LabOptions(audit=audit)
    lab = up(ROM, next(_NAMES), options) if rom else start_lab(next(_NAMES), options)
    try:
        yield lab
    finally:
        lab.down(remove=True)


def pipelined(client: Client, calls: Iterable[Call]) -> None:
    """Send calls without waiting for each, and raise the first refusal."""
    values_of(client.pipeline(calls))


def _duration(taken: float) -> str:
    if taken < 1e-3:
        return f"{taken * 1e6:.3g} µs"
    return f"{taken * 1e3:.3g} ms" if taken < 1 else f"{taken:.3g} s"
