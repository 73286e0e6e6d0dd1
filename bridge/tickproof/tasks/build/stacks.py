"""The items in a block's or an entity's data."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from tickproof.formats.typed import namespaced


def items_in(snbt: str | None) -> Counter[str]:
    """Count the items at any depth, as in a shulker box in a chest.

    Data that cannot be read has none, since the server refuses to place it.
    """
    # A stack is a compound inside the data's own.
    if not snbt or snbt.count("{") <= 1:
        return Counter()
    from tickproof import nbt

    try:
        data = nbt.parse_compound(snbt)
    except nbt.NbtError:
        return Counter()
    return sum(_stacks(data.values()), Counter[str]())


def _stacks(tags: Iterable[Any], copies: int = 1) -> Iterator[Counter[str]]:
    for tag in tags:
        if isinstance(tag, list):
            yield from _stacks(tag, copies)
        elif isinstance(tag, dict):
            given = tag.get("count")
            count = copies * (max(int(given), 1) if isinstance(given, int | float) else 1)
            if isinstance(item := tag.get("id"), str):
                yield Counter({namespaced(item): count})
            yield from _stacks(tag.values(), count)
