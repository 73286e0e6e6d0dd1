"""One call from the command line, beside a Python that does nothing."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, alternate, running_lab, seconds


def rows() -> Iterator[Row]:
    """Each is a new process. The call goes into an open run."""
    tickproof = Path(sys.executable).with_name("tickproof")
    with running_lab(rom=True) as lab:
        lab.open_run()
        pairs = alternate(
            lambda: _process_seconds(tickproof, "step", "1", "--json"),
            lambda: _process_seconds(sys.executable, "-c", ""),
            turns=21,
            warm_up=3,
        )
    yield Row("One CLI call", "An empty Python", 6, pairs)


def _process_seconds(*command: str | Path) -> float:
    return seconds(lambda: subprocess.run(command, capture_output=True, check=True, timeout=60))
