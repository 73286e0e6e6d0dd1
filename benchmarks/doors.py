"""The 6x6 doors: the embedded server beside Nucleation's engine.

Both are timed from a case's first tick to its last, clicks included and placement left out. The
embedded server runs with the audit off, and its time includes the calls over the websocket.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec

from benchmarks.measure import Row, alternate, seconds
from tickproof.conformance.case_world import CaseWorld
from tickproof.conformance.playing import action_calls, steps_at
from tickproof.conformance.replay import LoadedCase, load_cases, temporary_world
from tickproof.labs import LabOptions

WARM_UP_ROUNDS = 40
TURNS = 11
ROUNDS = 5


def time_sim(world: CaseWorld, loaded: LoadedCase) -> float:
    """Set the case up, and return the seconds that its ticks take."""
    case = loaded.case
    steps = [
        step
        for action in case.actions
        for step in steps_at(action.tick, action_calls(action, case.origin))
    ]
    world.set_up(case, loaded.structure)
    return seconds(lambda: world.client.call("timeline", {"steps": steps, "ticks": case.ticks}))


def time_nucleation(python: Path, manifest: Path, loaded: LoadedCase) -> list[float]:
    """Return the seconds of each round, measured in the other interpreter."""
    case = loaded.case
    job = msgspec.structs.asdict(case) | {"structure": str(manifest.parent / case.structure)}
    done = subprocess.run(
        [python, Path(__file__).with_name("doors_nucleation.py"), str(ROUNDS)],
        input=msgspec.json.encode(job),
        stdout=subprocess.PIPE,
        check=True,
        timeout=600,
    )
    return list(json.loads(done.stdout))


def rows() -> Iterator[Row]:
    """A row for each case. It needs the corpus, and a Python 3.12 with `nucleation` installed."""
    corpus, python = map(os.environ.get, ("TICKPROOF_CORPUS", "NUCLEATION_PYTHON"))
    if not corpus or not python:
        print("The doors need TICKPROOF_CORPUS and NUCLEATION_PYTHON.", file=sys.stderr)
        return
    manifest = Path(corpus, "conformance", "manifest.json")
    cases = load_cases(manifest, ["door_6x6_*"])
    with temporary_world(LabOptions(audit=False)) as world:
        for loaded in cases * WARM_UP_ROUNDS:
            time_sim(world, loaded)
        for loaded in cases:
            yield _compare(world, Path(python), manifest, loaded)


def _compare(world: CaseWorld, python: Path, manifest: Path, loaded: LoadedCase) -> Row:
    pairs = alternate(
        lambda: min(time_sim(world, loaded) for _ in range(ROUNDS)),
        lambda: min(time_nucleation(python, manifest, loaded)),
        turns=TURNS,
        warm_up=0,
    )
    return Row(f"`{loaded.case.name}`", "Nucleation", 0.5, pairs)
