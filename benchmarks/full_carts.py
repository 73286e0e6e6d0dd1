"""A snapshot and a verified restore of full chest minecarts, by way of a file."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.falling_carts import CART
from benchmarks.measure import ROM, running_lab, seconds
from tickproof.client import Client
from tickproof.fixtures.initialise import init
from tickproof.formats.game_data import stack_sizes
from tickproof.formats.program import Program
from tickproof.home import home
from tickproof.snapshots import restore, take

SLOTS, AT_ONCE = 27, 1000


@contextmanager
def prepared() -> Iterator[Client]:
    """Give a client of a frozen ROM with an open run, so that the trace holds the payload too."""
    with running_lab(rom=True) as lab, lab.client() as client:
        init(lab, client, ROM, Program())
        client.call("phase", {"phase": "restore"})
        yield client


def snapshot_and_restore(client: Client, carts: int) -> float:
    """Replace the carts with so many, and return the seconds that saving and restoring take."""
    instance = client.call("state").receipt.instance
    file = home() / "snapshot.jsonl"

    def work() -> None:
        file.write_bytes(take(client).data)
        done = restore(client, file, apply=True, replace=True, instance=instance)
        if done.verdict != "ok":
            raise RuntimeError(f"{done.verdict}: {done.reason}")

    client.call("discard", {"types": [CART]})
    _add_carts(client, carts)
    return seconds(work)


def _add_carts(client: Client, count: int) -> None:
    rng = random.Random(count)
    items = sorted(item for item, size in stack_sizes().items() if size > 1 and "air" not in item)

    def cart() -> str:
        stacks = (
            f'{{Slot:{slot}b,id:"{rng.choice(items)}",count:{rng.randint(1, 16)}}}'
            for slot in range(SLOTS)
        )
        return f'{{id:"chest_minecart",Pos:[14.5d,-51.9375d,-21.5d],Items:[{",".join(stacks)}]}}'

    for done in range(0, count, AT_ONCE):
        client.call("spawn", {"entities": [cart() for _ in range(min(AT_ONCE, count - done))]})
