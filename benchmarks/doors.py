"""Ticks per second on the 6x6 doors: the embedded server beside Nucleation's engine.

    python benchmarks/doors.py MANIFEST --python PYTHON

PYTHON is a Python 3.12 with `nucleation` installed. Both engines are timed from a case's first
tick to its last, clicks included and placement left out. The embedded server runs with the audit
off, and its time includes the calls over the websocket. The engines take turns, and the fastest
round of each counts, so that other work on the machine favours neither.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

import msgspec

from tickproof.client import Refused
from tickproof.harness.conform.playing import action_call
from tickproof.harness.conform.replay import LoadedCase, load_cases, temporary_stage
from tickproof.harness.conform.stage import Stage
from tickproof.harness.conform.window import Call
from tickproof.labs import LabOptions

TARGET = 2
WARM_UP_ROUNDS = 40
TURNS = 5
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
    start = time.perf_counter()
    answers = stage.client.pipeline(calls)
    seconds = time.perf_counter() - start
    for answer in answers:
        if isinstance(answer, Refused):
            raise answer
    return seconds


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


def best_rates(
    stage: Stage, python: Path, manifest: Path, loaded: LoadedCase
) -> tuple[float, float]:
    """Return the ticks per second of the embedded server, and of Nucleation."""
    ours: list[float] = []
    theirs: list[float] = []
    for _ in range(TURNS):
        ours += [time_sim(stage, loaded) for _ in range(ROUNDS)]
        theirs += time_nucleation(python, manifest, loaded)
    return loaded.case.ticks / min(ours), loaded.case.ticks / min(theirs)


def main() -> int:
    """Print a row for each case. The exit code is 1 if one misses the target."""
    parser = argparse.ArgumentParser(description="Time the 6x6 doors on two engines.")
    parser.add_argument("manifest", type=Path, help="the manifest of the conformance corpus")
    parser.add_argument("--python", type=Path, required=True, help="a Python with nucleation")
    args = parser.parse_args()

    cases, ratios = load_cases(args.manifest, ["door_6x6_*"]), []
    print(f"{'ticks per second':<20}{'sim':>10}{'Nucleation':>12}{'ratio':>8}")
    with temporary_stage(LabOptions(audit=False)) as stage:
        for loaded in cases * WARM_UP_ROUNDS:
            time_sim(stage, loaded)
        for loaded in cases:
            ours, theirs = best_rates(stage, args.python, args.manifest, loaded)
            ratios.append(ours / theirs)
            print(f"{loaded.case.name:<20}{ours:>10,.0f}{theirs:>12,.0f}{ratios[-1]:>8.1f}")
    print(f"The lowest ratio is {min(ratios):.1f}; the target is {TARGET}.")
    return 0 if min(ratios) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
