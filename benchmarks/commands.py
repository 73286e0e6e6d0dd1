"""How long a user waits for the commonest commands, each as a new process."""

import statistics
import subprocess
import sys
from collections.abc import Iterator

import psutil

from benchmarks.measure import ROM, Row, median_seconds, seconds, tickproof
from tickproof.labs import find_lab

UP_SECONDS, UP_MEGABYTES, CALL_SECONDS, DEMO_SECONDS = 1.5, 200, 0.2, 5


def rows() -> Iterator[Row]:
    """`up` as far as READY, one call, and the demo."""
    up, ready, megabytes, call = map(
        statistics.median, zip(*(_one_lab() for _ in range(5)), strict=True)
    )
    yield Row(
        "`up`, warm",
        f"{up:.2f} s, {megabytes:.0f} MB",
        f"{UP_SECONDS} s, {UP_MEGABYTES} MB",
        up <= UP_SECONDS and megabytes <= UP_MEGABYTES,
    )
    yield Row(
        "`up`, `init` and `validate` to READY",
        f"{ready:.2f} s",
        f"{UP_SECONDS} s",
        ready <= UP_SECONDS,
    )
    python = median_seconds(lambda: subprocess.run([sys.executable, "-c", ""], check=True))
    yield Row(
        "One CLI call with `--json`",
        f"{call * 1000:.0f} ms",
        f"{CALL_SECONDS * 1000:.0f} ms",
        call <= CALL_SECONDS,
        f"an empty Python: {python * 1000:.0f} ms",
    )
    demo = median_seconds(lambda: tickproof("demo"), rounds=3)
    yield Row("`demo`, warm", f"{demo:.1f} s", f"{DEMO_SECONDS} s", demo <= DEMO_SECONDS)


def _one_lab() -> tuple[float, float, float, float]:
    up = seconds(lambda: tickproof("up", ROM.name))
    lab = find_lab(None)
    try:
        ready = up + seconds(lambda: (tickproof("init"), tickproof("validate")))
        megabytes = psutil.Process(lab.describe()["pid"]).memory_info().rss / 1e6
        return up, ready, megabytes, median_seconds(lambda: tickproof("step", "1"))
    finally:
        lab.down(remove=True)
