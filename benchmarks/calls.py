"""Receipted calls a second. While a run is open, the client also writes each into its trace."""

from collections.abc import Callable, Iterator

from mcrcon import MCRcon

from benchmarks.measure import Row, median_seconds, pipelined, running_lab
from tickproof.labs import Lab

COMMAND = "time query gametime"
CALL = ("cmd", {"command": COMMAND})
TIMES_BASELINE, BULK_TARGET = 10, 20_000


def rows() -> Iterator[Row]:
    """The same command by stock RCON, one call at a time, in batches and pipelined."""
    with running_lab() as lab, lab.client() as client:
        lab.open_run()
        piped = _rate(5000, lambda: pipelined(client, [CALL] * 5000))
        batched = _rate(20_000, lambda: [client.batch([CALL] * 1000) for _ in range(20)])
        traced = _rate(2000, lambda: [client.call(*CALL) for _ in range(2000)])
        lab.close_run()
        untraced = _rate(2000, lambda: [client.call(*CALL) for _ in range(2000)])
        stock = _stock_rate(lab)
    for measure, single in (("one at a time", untraced), ("one at a time and traced", traced)):
        yield Row(
            f"Receipted calls, {measure}",
            f"{single:,.0f}/s ({single / stock:.1f} times)",
            f"{TIMES_BASELINE} times",
            single >= TIMES_BASELINE * stock,
            f"stock `mcrcon`: {stock:,.0f}/s",
        )
    yield Row(
        "Receipted operations in bulk, traced",
        f"{batched:,.0f}/s batched, {piped:,.0f}/s pipelined",
        f"{BULK_TARGET:,}/s either way",
        max(batched, piped) >= BULK_TARGET,
    )


def _rate(operations: int, work: Callable[[], object]) -> float:
    return operations / median_seconds(work, warm_up=2)


def _stock_rate(lab: Lab) -> float:
    lines = (lab.dir / "server.properties").read_text(encoding="utf-8").splitlines()
    settings = dict(line.split("=", 1) for line in lines if line.startswith("rcon."))
    with MCRcon("127.0.0.1", settings["rcon.password"], int(settings["rcon.port"])) as rcon:
        return _rate(100, lambda: [rcon.command(COMMAND) for _ in range(100)])
