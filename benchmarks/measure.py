"""What the benchmarks share: a row of the table, clocks, and labs that clean up."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import psutil

from tickproof.client import Client
from tickproof.client.calls import values_of
from tickproof.fixtures.fixture import load_fixture
from tickproof.fixtures.world import Call, up
from tickproof.labs import Lab, LabOptions, start_lab

ROM = load_fixture("minecart-rom")
_NAMES = (f"bench-{number}" for number in count())


@dataclass(frozen=True)
class Row:
    """One measure. `met` is None where there is no target, or it could not be measured."""

    measure: str
    result: str
    target: str = ""
    met: bool | None = None
    baseline: str = ""

    def __str__(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.measure} | {self.result} | {self.baseline} | {self.target} | {verdict} |"


def seconds(work: Callable[[], object]) -> float:
    """Time one run on the wall clock."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(work: Callable[[], object], *, warm_up: int = 1, rounds: int = 5) -> float:
    """Time several runs, after some that do not count."""
    return statistics.median([seconds(work) for _ in range(warm_up + rounds)][warm_up:])


@contextmanager
def running_lab(*, rom: bool = False, audit: bool = True) -> Iterator[Lab]:
    """A fresh server, empty or with the ROM."""
    options = LabOptions(audit=audit)
    lab = up(ROM, next(_NAMES), options) if rom else start_lab(next(_NAMES), options)
    try:
        yield lab
    finally:
        lab.down(remove=True)


def pipelined(client: Client, calls: Iterable[Call]) -> None:
    """Send calls without waiting for each, and insist that all ran."""
    values_of(client.pipeline(calls))


def tickproof(*arguments: str | Path) -> None:
    """Run the installed command, and insist that it passes."""
    done = subprocess.run(_command(arguments), capture_output=True, check=False, timeout=600)
    if done.returncode:
        sys.exit(done.stdout.decode() + done.stderr.decode())


def tickproof_megabytes(*arguments: str | Path) -> float:
    """Run the command, and return the most memory that it was seen to hold."""
    peak = 0
    with psutil.Popen(_command(arguments), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return peak / 1e6


def _command(arguments: Iterable[str | Path]) -> list[str | Path]:
    return [Path(sys.executable).with_name("tickproof"), *arguments, "--json"]
