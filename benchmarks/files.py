"""Reading and upgrading a schematic of 570,906 blocks, beside Nucleation's reader."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, alternate, seconds
from tickproof.structures.reading import read_structure

_THEIRS = """
import sys, time
from nucleation import Schematic
start = time.perf_counter()
schematic = Schematic.load_from_file(sys.argv[1])
print(time.perf_counter() - start)
"""


def _time_ours(file: Path) -> float:
    kept = []  # Freeing the result is not timed, as it is not for Nucleation.
    return seconds(lambda: kept.append(read_structure(file)))


def rows() -> Iterator[Row]:
    """One row. It needs the corpus, and a Python 3.12 with `nucleation` installed."""
    corpus, python = map(os.environ.get, ("TICKPROOF_CORPUS", "NUCLEATION_PYTHON"))
    if not corpus or not python:
        print("The files need TICKPROOF_CORPUS and NUCLEATION_PYTHON.", file=sys.stderr)
        return
    file = Path(corpus, "machines", "schematics", "gol.litematic")
    pairs = alternate(
        lambda: _time_ours(file),
        lambda: float(subprocess.check_output([python, "-c", _THEIRS, file], timeout=60)),
        turns=5,
    )
    yield Row("Reading `gol.litematic`", "Nucleation", 5, pairs)
