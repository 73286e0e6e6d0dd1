"""Whether ten times the work takes ten times as long."""

from collections.abc import Iterator

from benchmarks import rain
from benchmarks.measure import Row, median_seconds, running_lab
from tickproof.client import Client

MOST = 12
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
            # The larger first, so that both find the JVM warm.
            large = median_seconds(lambda: work(client, size), rounds=3)  # noqa: B023
            small = median_seconds(lambda: work(client, size // 10))  # noqa: B023
            yield growth(what, size, small, large)


def _handle_carts(client: Client, carts: int) -> None:
    rain.release(client, carts)
    client.call("step", {"ticks": 10})
    client.call("entities", {"limit": carts})
    rain.release(client, 0)


def _call(client: Client, calls: int) -> None:
    for _ in range(calls):
        client.call("step", {"ticks": 1})
