"""Whether ten times the work takes ten times as long."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import rain
from benchmarks.measure import Row, running_lab, seconds
from tickproof.client import Client

MOST, TURNS = 12, 3
CARTS, CALLS = 10_000, 10_000


def growth(what: str, large: int, small_seconds: float, large_seconds: float) -> Row:
    """The row for a size and a tenth of it."""
    ratio = large_seconds / small_seconds
    return Row(
        f"Ten times the {what}",
        f"{ratio:.1f} times ({large:,}: {large_seconds:.2f} s)",
        f"{MOST} times",
        ratio <= MOST,
        f"{large // 10:,}: {small_seconds:.2f} s",
    )


def rows() -> Iterator[Row]:
    """Carts and calls. Events are measured with `verify`."""
    with running_lab() as lab, lab.client() as client:
        rain.prepare(client)
        lab.open_run()
        for what, size, work in (("carts", CARTS, _handle_carts), ("calls", CALLS, _call)):
            turns = [_turn(partial(work, client), size) for _ in range(1 + TURNS)][1:]
            small, large = sorted(turns, key=lambda turn: turn[1] / turn[0])[TURNS // 2]
            yield growth(what, size, small, large)


def _turn(work: Callable[[int], object], size: int) -> tuple[float, float]:
    """A tenth of the work ten times, then all of it, so that both meet the machine's drift."""
    small = seconds(lambda: [work(size // 10) for _ in range(10)]) / 10
    return small, seconds(lambda: work(size))


def _handle_carts(client: Client, carts: int) -> None:
    rain.release(client, carts)
    client.call("step", {"ticks": 10})
    client.call("entities", {"limit": carts})
    rain.release(client, 0)


def _call(client: Client, calls: int) -> None:
    for _ in range(calls):
        client.call("step", {"ticks": 1})
