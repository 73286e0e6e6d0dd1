"""Scheduled ticks as chunks store them. Our structure files do too, and the game ignores that."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from nbtlib.tag import Compound, Int, List, String

from tickproof.nbt.fields import compounds, field, xyz
from tickproof.nbt.structure import Tick
from tickproof.nbt.tags import list_of

Keys = Mapping[Literal["block", "fluid"], str]

TICK_KEYS: Keys = {"block": "block_ticks", "fluid": "fluid_ticks"}


def ticks_in(holder: Compound, keys: Keys = TICK_KEYS) -> Iterator[Tick]:
    """Yield the ticks of a chunk or a structure file, in the order of scheduling."""
    for kind, key in keys.items():
        for data in compounds(holder, key):
            delay, priority = (int(field(data, name, Int, Int(0))) for name in "tp")
            yield Tick(kind, xyz(data), str(field(data, "i", String)), delay, priority)


def tick_tags(ticks: Sequence[Tick]) -> dict[str, List]:
    """Return the lists that hold some ticks, by key. An empty one is left out."""
    lists = {key: [_tag(it) for it in ticks if it.kind == kind] for kind, key in TICK_KEYS.items()}
    return {key: list_of(tags) for key, tags in lists.items() if tags}


def _tag(tick: Tick) -> Compound:
    x, y, z = map(Int, tick.pos)
    return Compound(i=String(tick.id), x=x, y=y, z=z, t=Int(tick.delay), p=Int(tick.priority))
