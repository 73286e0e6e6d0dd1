"""A snapshot and a verified restore of full chest minecarts, by way of a file.

Each is its server's first. The restore goes to an empty lab, and then back into the source in
place of its own carts, during a run, so that the trace holds the payload too.
"""

import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import ROM, Row, running_lab, seconds
from benchmarks.scaling import growth
from tickproof.client import Client
from tickproof.fixtures.initialise import init
from tickproof.formats.game_data import stack_sizes
from tickproof.formats.program import Program
from tickproof.home import home
from tickproof.labs import Lab
from tickproof.snapshots import restore, take

CARTS, SECONDS = 10_000, 3
SLOTS, AT_ONCE = 27, 1000


def rows() -> Iterator[Row]:
    """The target's size, and a tenth of it."""
    small, (taking, elsewhere, in_place) = _measure(CARTS // 10), _measure(CARTS)
    for where, restoring in (("in place", in_place), ("into a new server", elsewhere)):
        yield Row(
            f"Snapshot of {CARTS:,} full carts, and a verified restore {where}",
            f"{taking + restoring:.1f} s ({taking:.1f} + {restoring:.1f})",
            f"{SECONDS} s",
            taking + restoring <= SECONDS,
        )
    yield growth("carts, snapshot and restore", CARTS, small[0] + small[2], taking + in_place)


def _measure(carts: int) -> tuple[float, float, float]:
    file = home() / "snapshot.jsonl"
    with running_lab(rom=True) as source, running_lab() as empty, source.client() as client:
        init(source, client, ROM, Program())
        client.call("phase", {"phase": "restore"})
        _add_carts(client, carts)
        taking = seconds(lambda: file.write_bytes(take(client).data))
        in_place = _restoring(source, file)
        return taking, _restoring(empty, file), in_place


def _add_carts(client: Client, count: int) -> None:
    chance = random.Random(count)
    items = sorted(item for item, size in stack_sizes().items() if size > 1 and "air" not in item)

    def cart() -> str:
        stacks = (
            f'{{Slot:{slot}b,id:"{chance.choice(items)}",count:{chance.randint(1, 16)}}}'
            for slot in range(SLOTS)
        )
        return f'{{id:"chest_minecart",Pos:[14.5d,-51.9375d,-21.5d],Items:[{",".join(stacks)}]}}'

    for done in range(0, count, AT_ONCE):
        client.call("spawn", {"entities": [cart() for _ in range(min(AT_ONCE, count - done))]})


def _restoring(lab: Lab, file: Path) -> float:
    def work() -> None:
        done = restore(client, file, apply=True, replace=True, instance=lab.instance)
        if done.verdict != "ok":
            raise RuntimeError(f"{done.verdict}: {done.reason}")

    with lab.client() as client:
        client.call("freeze")
        return seconds(work)
