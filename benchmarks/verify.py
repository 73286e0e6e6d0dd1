"""`verify` on a run of a million events, and on a tenth of that."""

import hashlib
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import rain
from benchmarks.measure import Row, running_lab, seconds, tickproof, tickproof_megabytes
from benchmarks.scaling import growth

EVENTS, SECONDS, MEGABYTES = 1_000_000, 10, 200


def rows() -> Iterator[Row]:
    """The whole command, in a process of its own."""
    small, large = recorded(EVENTS // 10), recorded(EVENTS)
    baseline = seconds(lambda: _hash_lines(large))
    start = time.perf_counter()
    megabytes = tickproof_megabytes("verify", large)
    taken = time.perf_counter() - start
    yield Row(
        f"`verify`, {EVENTS:,} events",
        f"{taken:.1f} s, {megabytes:.0f} MB",
        f"{SECONDS} s, {MEGABYTES} MB",
        taken <= SECONDS and megabytes <= MEGABYTES,
        f"reading and hashing its lines: {baseline:.1f} s",
    )
    yield growth("events, verified", EVENTS, seconds(lambda: tickproof("verify", small)), taken)


def recorded(events: int) -> Path:
    """A closed run of about so many events."""
    with running_lab() as lab, lab.client() as client:
        rain.prepare(client)
        lab.open_run()
        rain.release(client, events // rain.TICKS)
        client.call("step", {"ticks": rain.TICKS})
        return lab.close_run().dir


def _hash_lines(run: Path) -> None:
    for path in run.rglob("*.jsonl"):
        with path.open("rb") as file:
            for line in file:
                hashlib.sha256(line).hexdigest()
