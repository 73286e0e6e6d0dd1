"""The gate and the regression suite, whole."""

from collections.abc import Iterator

from benchmarks.measure import Row, seconds, tickproof
from tickproof.home import home

GATE_SECONDS, SUITE_SECONDS = 60, 30


def rows() -> Iterator[Row]:
    """One run of each, with its default options."""
    gate = seconds(lambda: tickproof("gate", "run", "--out", home() / "gate"))
    yield Row("`gate run`", f"{gate:.0f} s", f"{GATE_SECONDS} s", gate <= GATE_SECONDS)
    suite = seconds(lambda: tickproof("suite", "--out", home() / "suite"))
    yield Row("`suite`", f"{suite:.0f} s", f"{SUITE_SECONDS} s", suite <= SUITE_SECONDS)
