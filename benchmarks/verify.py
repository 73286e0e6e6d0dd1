"""Verifying a run, beside reading and hashing its lines."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from benchmarks import falling_carts
from benchmarks.measure import Row, alternate, running_lab, seconds
from tickproof import verify

EVENTS = 200_000


def rows() -> Iterator[Row]:
    """Both run in this process, so neither pays for starting Python."""
    run = recorded_run(EVENTS)
    pairs = alternate(
        lambda: seconds(lambda: verify_passes(run)),
        lambda: seconds(lambda: _hash_lines(run)),
        turns=7,
    )
    yield Row(f"`verify`, {EVENTS:,} events", "Reading and hashing the lines", 3, pairs)


def recorded_run(events: int) -> Path:
    """Return the folder of a closed run with about so many events."""
    with running_lab() as lab, lab.client() as client:
        falling_carts.prepare(client)
        lab.open_run()
        falling_carts.release(client, events // falling_carts.TICKS)
        client.call("step", {"ticks": falling_carts.TICKS})
        return lab.close_run().dir


def verify_passes(run: Path) -> None:
    """Verify a run. Raise unless it passes, since a verifier that stops early would look fast."""
    if (verification := verify(run)).verdict != "pass":
        raise RuntimeError(verification.reason)


def _hash_lines(run: Path) -> None:
    for path in run.rglob("*.jsonl"):
        with path.open("rb") as file:
            for line in file:
                hashlib.sha256(line).hexdigest()
