"""Ticks per second on the 6x6 doors: the embedded server beside Nucleation's engine.

Both are timed from a case's first tick to its last, clicks included and placement left out. The
embedded server runs with the audit off, and its time includes the calls over the websocket.
"""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import msgspec

from benchmarks.measure import Row, pipelined, seconds
from tickproof.conformance.case_world import Stage
from tickproof.conformance.playing import action_call
from tickproof.conformance.replay import LoadedCase, load_cases, temporary_world
from tickproof.conformance.window import Call
from tickproof.labs import LabOptions

TARGET = 2
WARM_UP_ROUNDS = 40
TURNS = 11
ROUNDS = 5


def time_sim(stage: Stage, loaded: LoadedCase) -> float:
    """Set the case up, and return the seconds that its ticks take."""
    case = loaded.case
    calls: list[Call] = []
    now = 0
    for action in case.actions:
        calls += [("step", {"ticks": action.tick - now}), action_call(action, case.origin)]
        now = action.tick
    calls.append(("step", {"ticks": case.ticks - now}))
    stage.set_up(case, loaded.structure)
    return seconds(lambda: pipelined(stage.client, calls))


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


def typical_rates(
    stage: Stage, python: Path, manifest: Path, loaded: LoadedCase
) -> tuple[float, float]:
    """Return each engine's ticks per second in the turn with the median ratio.

    A machine's speed drifts, so only rounds that follow each other are compared.
    """
    turns = []
    for _ in range(TURNS):
        ours = min(time_sim(stage, loaded) for _ in range(ROUNDS))
        theirs = min(time_nucleation(python, manifest, loaded))
        turns.append((loaded.case.ticks / ours, loaded.case.ticks / theirs))
    return sorted(turns, key=lambda rates: rates[0] / rates[1])[TURNS // 2]


def rows() -> Iterator[Row]:
    """A row for each case. It needs the corpus, and a Python 3.12 with `nucleation` installed."""
    corpus, python = map(os.environ.get, ("TICKPROOF_CORPUS", "NUCLEATION_PYTHON"))
    if not corpus or not python:
        yield Row("6x6 doors", "not measured: set TICKPROOF_CORPUS and NUCLEATION_PYTHON")
        return
    manifest = Path(corpus, "conformance", "manifest.json")
    cases = load_cases(manifest, ["door_6x6_*"])
    with temporary_world(LabOptions(audit=False)) as stage:
        for loaded in cases * WARM_UP_ROUNDS:
            time_sim(stage, loaded)
        for loaded in cases:
            ours, theirs = typical_rates(stage, Path(python), manifest, loaded)
            yield Row(
                f"`{loaded.case.name}`",
                f"{ours:,.0f} ticks/s ({ours / theirs:.1f} times)",
                f"{TARGET} times",
                ours >= TARGET * theirs,
                f"Nucleation: {theirs:,.0f} ticks/s",
            )
