"""Seconds for a snapshot and a verified restore of full chest minecarts, on the embedded server.

    python benchmarks/snapshots.py [--carts N ...] [--phase PHASE]

Every figure is a new server's first snapshot and first restore, by way of a file. The restore goes
to an empty lab, and then back into the source in place of its own carts. The source is watched and
has an open run, whose trace holds the payload. In any --phase but `restore` the audit also logs
every cart twice.
"""

import argparse
import os
import random
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tickproof.fixtures.fixture import load_fixture
from tickproof.fixtures.initialise import init
from tickproof.fixtures.world import up
from tickproof.formats.game_data import stack_sizes
from tickproof.formats.program import Program
from tickproof.labs import Lab, LabOptions, start_lab
from tickproof.snapshots import restore, take

TARGET_CARTS, TARGET_SECONDS = 10_000, 3.0
SLOTS = 27
AT_ONCE = 1000


def add_carts(lab: Lab, count: int) -> None:
    """Stack carts with random contents on the ROM's rail."""
    chance = random.Random(count)
    items = sorted(item for item, size in stack_sizes().items() if size > 1 and "air" not in item)

    def cart() -> str:
        stacks = (
            f'{{Slot:{slot}b,id:"{chance.choice(items)}",count:{chance.randint(1, 16)}}}'
            for slot in range(SLOTS)
        )
        return f'{{id:"chest_minecart",Pos:[14.5d,-51.9375d,-21.5d],Items:[{",".join(stacks)}]}}'

    with lab.client() as client:
        for done in range(0, count, AT_ONCE):
            client.call("spawn", {"entities": [cart() for _ in range(min(AT_ONCE, count - done))]})


def timed(lab: Lab, work: Callable[[], object]) -> tuple[float, float]:
    """Return the seconds on the clock, and the CPU seconds of this process and the server."""
    server = psutil.Process(lab.describe()["pid"])

    def now() -> tuple[float, float]:
        return time.perf_counter(), time.process_time() + sum(server.cpu_times()[:2])

    start = now()
    work()
    end = now()
    return end[0] - start[0], end[1] - start[1]


def restore_into(lab: Lab, file: Path) -> None:
    """Restore, and insist on the proof."""
    with lab.client() as client:
        done = restore(client, file, apply=True, replace=True, instance=lab.instance)
    if done.verdict != "ok":
        sys.exit(f"{done.verdict}: {done.reason}")


def measure(count: int, phase: str, file: Path) -> list[tuple[float, float]]:
    """Time the snapshot, the restore into an empty lab and the restore in place."""
    rom = load_fixture("minecart-rom")
    with ExitStack() as labs:
        source = up(rom, "source", LabOptions())
        labs.callback(source.down, remove=True)
        empty = start_lab("empty")
        labs.callback(empty.down, remove=True)
        with empty.client() as client:
            client.call("freeze")
        with source.client() as client:
            init(source, client, rom, Program())
            client.call("phase", {"phase": phase})
            add_carts(source, count)
            return [
                timed(source, lambda: file.write_bytes(take(client).data)),
                timed(empty, lambda: restore_into(empty, file)),
                timed(source, lambda: restore_into(source, file)),
            ]


def main() -> int:
    """Print a row for each size. The exit code is 1 if the target is missed."""
    parser = argparse.ArgumentParser(description="Time snapshots and verified restores.")
    parser.add_argument("--carts", type=int, nargs="+", default=[2500, 5000, TARGET_CARTS, 20_000])
    parser.add_argument("--phase", choices=["restore", "experiment"], default="restore")
    args, missed = parser.parse_args(), False
    print(
        "| Carts | MB | Snapshot | Restore, empty lab | Restore, in place |\n|---|---|---|---|---|"
    )
    for count in args.carts:
        with TemporaryDirectory() as scratch:
            os.environ["TICKPROOF_HOME"] = scratch
            file = Path(scratch) / "snapshot.jsonl"
            times = measure(count, args.phase, file)
            cells = " | ".join(f"{wall:.2f} s ({cpu:.2f} s CPU)" for wall, cpu in times)
            print(f"| {count:,} | {file.stat().st_size / 1e6:.1f} | {cells} |", flush=True)
        snapshot, *restores = (wall for wall, _ in times)
        missed |= count == TARGET_CARTS and snapshot + max(restores) > TARGET_SECONDS
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
