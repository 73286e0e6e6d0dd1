"""Some work beside a tenth of it."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import falling_carts, full_carts
from benchmarks.measure import Row, alternate, running_lab, seconds
from benchmarks.verify import EVENTS, recorded_run, verify_passes
from tickproof.client import Client

CARTS, CALLS, FULL_CARTS = 10_000, 2000, 2000


def rows() -> Iterator[Row]:
    """A row each for carts, calls, snapshots and events."""
    with running_lab() as lab, lab.client() as client:
        falling_carts.prepare(client)
        lab.open_run()
        yield _growth("Handling {:,} carts", CARTS, partial(_handle_carts, client))
        yield _growth("{:,} `step` calls", CALLS, partial(_steps, client))
    with full_carts.prepared() as client:
        restoring = partial(full_carts.snapshot_and_restore, client)
        yield _growth("Snapshot and restore of {:,} full carts", FULL_CARTS, restoring)
    runs = {events: recorded_run(events) for events in (EVENTS, EVENTS // 10)}
    yield _growth(
        "Verifying {:,} events", EVENTS, lambda n: seconds(lambda: verify_passes(runs[n]))
    )


def _growth(measure: str, size: int, time_of: Callable[[int], float]) -> Row:
    """The tenth is done three times a turn, since a short time is easily disturbed."""
    pairs = alternate(
        lambda: time_of(size), lambda: sum(time_of(size // 10) for _ in range(3)) / 3, turns=5
    )
    return Row(measure.format(size), "A tenth of it", 12, pairs)


def _handle_carts(client: Client, carts: int) -> float:
    def work() -> None:
        falling_carts.release(client, carts)
        client.call("step", {"ticks": 10})
        client.call("entities", {"limit": carts})
        falling_carts.release(client, 0)

    return seconds(work)


def _steps(client: Client, calls: int) -> float:
    return calls * seconds(lambda: client.call("step", {"ticks": 1}), calls)
