"""What a container holds, for the replay."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from tickproof.formats.game_data import stack_sizes

_CHEST_SLOTS = 27
_SLOTS = {
    "hopper": 5,
    "hopper_minecart": 5,
    "brewing_stand": 5,
    "dropper": 9,
    "dispenser": 9,
    "crafter": 9,
    "furnace": 3,
    "blast_furnace": 3,
    "smoker": 3,
    "chiseled_bookshelf": 6,
}
_MOST_KINDS = 6

Contents = tuple[int, float, str]
"""How many items, how full from 0 to 1, and the items in words."""

EMPTY: Contents = (0, 0, "")


def contents_of(kind: str, holder: Mapping[str, Any]) -> Contents:
    """Sum up a block or an entity of the world's state. `kind` is its id, with no namespace."""
    counts = Counter[str]()
    for item, count in _stacks(holder):
        counts[item] += count
    if not counts:
        return EMPTY
    stacks = sum(count / stack_sizes().get(item, 1) for item, count in counts.items())
    words = [f"{n} {item.removeprefix('minecraft:')}" for item, n in counts.most_common()]
    if len(words) > _MOST_KINDS:
        words[_MOST_KINDS:] = ["..."]
    fullness = min(1, stacks / _SLOTS.get(kind, _CHEST_SLOTS))
    return counts.total(), round(fullness, 4), ", ".join(words)


def _stacks(holder: Mapping[str, Any]) -> Iterator[tuple[str, int]]:
    if holder.get("items") is not None:
        yield from ((stack["id"], stack["count"]) for stack in holder["items"])
    elif "Items:[{" in (holder.get("nbt") or ""):
        # A keyframe has a block's items only inside its NBT.
        from tickproof.nbt import parse_compound

        for stack in parse_compound(holder["nbt"]).get("Items", ()):
            yield str(stack["id"]), int(stack.get("count", 1))
