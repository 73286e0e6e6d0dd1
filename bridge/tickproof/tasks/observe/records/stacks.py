"""Finding the items that a record lists."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tickproof.tasks.observe.records.parts import Part, Path, step

_LISTS = {"items", "contents", "inventory", "stacks"}
_PLAIN_KEYS = _LISTS | {"", "item", "stack", "slot", "slots", "nbt", "data", "cart", "carts"}
"""Keys that lead to what an output holds now, unlike `before` or `hopper`."""
_COUNT_KEYS = ("count", "amount", "quantity", "qty")
_TIME_KEYS = {"t", "tick", "time", "game_time"}
_NAMESPACE = "minecraft:"
_COUNTS_IN_TEXT = {
    r"ITEM\s*[x*\u00d7]\s*(?P<count>\d+)": True,
    r"(?P<count>\d+)\s*[x*\u00d7]\s*ITEM": True,
    r"ITEM[\s:=,(+]+(?P<count>\d+)": False,
    r"(?P<count>\d+)(?:[\s:]+|\s+of\s+)ITEM": False,
}
"""Ways to write a count beside an item, and whether the number can be nothing else."""


@dataclass(frozen=True)
class Listing:
    """Stacks that a record gives together."""

    path: Path
    stacks: tuple[tuple[str, int], ...]
    """Each item without its namespace, and its count."""
    sure: bool
    whole: bool
    """Whether it is a list in itself. Other listings may be spread over several records."""
    slots: frozenset[tuple[int, str]] = frozenset()
    """Each slot that it names as one, with the item in it."""

    @property
    def totals(self) -> Counter[str]:
        """How many of each item it has."""
        totals = Counter[str]()
        for item, count in self.stacks:
            totals[item] += count
        return +totals


def stacks_of(items: Sequence[Mapping[str, Any]]) -> Listing:
    """Turn items as the audit log gives them into a listing."""
    stacks = tuple((item["id"].removeprefix(_NAMESPACE), item["count"]) for item in items)
    slots = ((it["slot"], it["id"].removeprefix(_NAMESPACE)) for it in items if "slot" in it)
    return Listing((), stacks, sure=True, whole=True, slots=frozenset(slots))


def readings(listings: Sequence[Listing]) -> list[Counter[str]]:
    """List the totals that the listings of one tick can be taken to give."""
    by_path: defaultdict[Path, list[Listing]] = defaultdict(list)
    for listing in listings:
        by_path[listing.path].append(listing)
    sums = [sum((it.totals for it in same), Counter[str]()) for same in by_path.values()]
    return sums + [listing.totals for listing in listings if listing.whole]


class StackFinder:
    """Finds stacks in objects, in maps from an item to its count, and in text."""

    def __init__(self, items: Iterable[str]) -> None:
        """Take the items that a bare word may stand for."""
        self._items = set(items)
        words = "|".join(map(re.escape, sorted(self._items, key=len, reverse=True))) or "(?!)"
        self._word = rf"(?<![a-z_])(?:{_NAMESPACE})?(?P<item>{words})(?![a-z_])"

    def find(self, parts: Iterable[Part]) -> list[Listing]:
        """Return the listings in some parts. Records of different kinds are kept apart."""
        return [
            replace(it, path=(part.kind, *it.path), sure=it.sure and set(it.path) <= _PLAIN_KEYS)
            for part in parts
            for it in self._find(part.value, part.path)
        ]

    def _find(self, value: Any, path: Path) -> Iterator[Listing]:
        if value in ([], {}, "[]") and _LISTS.intersection(path[-1:]):
            yield Listing(path, (), sure=True, whole=True)
        elif isinstance(value, dict):
            yield from self._in_object(value, path)
        elif isinstance(value, list):
            yield from self._in_list(value, path)
        elif isinstance(value, str):
            yield from self._in_text(value, path)

    def _in_list(self, entries: list[Any], path: Path) -> Iterator[Listing]:
        if (text := _as_text(entries)) is not None:
            yield from (replace(it, whole=True) for it in self._in_text(text, path))
            return
        single: defaultdict[Path, list[Listing]] = defaultdict(list)
        for entry in entries:
            dated = isinstance(entry, dict) and _TIME_KEYS.intersection(entry)
            for listing in self._find(entry, path):
                if listing.whole or dated:
                    yield listing
                else:
                    single[listing.path].append(listing)
        for inner, same in single.items():
            stacks = tuple(stack for listing in same for stack in listing.stacks)
            slots = frozenset(slot for listing in same for slot in listing.slots)
            yield Listing(inner, stacks, all(it.sure for it in same), whole=True, slots=slots)

    def _in_object(self, fields: dict[str, Any], path: Path) -> Iterator[Listing]:
        numbers = {key: n for key, each in fields.items() if (n := _number(each)) is not None}
        counted = tuple((item, n) for key, n in numbers.items() if (item := self._item(key)))
        if counted:
            yield Listing(path, counted, sure=len(counted) == len(fields), whole=True)
        items = {key: item for key, each in fields.items() if (item := self._item(each))}
        is_stack = len(items) == 1
        if is_stack:
            alone = not _LISTS.intersection(fields)
            yield from _stack(next(iter(items.values())), numbers, path, alone=alone)
        for key, each in fields.items():
            if key != "components" and not (is_stack and key in items):
                yield from self._find(each, step(path, key))

    def _in_text(self, text: str, path: Path) -> Iterator[Listing]:
        text = re.sub(r"(?<=[a-z])(?=x\d)|(?<=\dx)(?=[a-z])", " ", text)
        words = list(re.finditer(self._word, text))
        if not words:
            return
        items, whole = [word["item"] for word in words], len(words) > 1
        labelled = _numbers_after(_COUNT_KEYS, text)
        if len(labelled) == len(items):
            stacks, places = (
                tuple(zip(items, labelled, strict=True)),
                _numbers_after(["slot"], text),
            )
            slots = zip(places, items, strict=True) if len(places) == len(items) else ()
            yield Listing(path, stacks, sure=True, whole=whole, slots=frozenset(slots))
            return
        ways = {way: self._counts(way, text) for way in _COUNTS_IN_TEXT}
        for way, counts in ways.items():
            stacks = tuple((word["item"], counts.get(word.start("item"), 1)) for word in words)
            if _COUNTS_IN_TEXT[way] and len(counts) == len(words):
                yield Listing(path, stacks, sure=True, whole=whole)
                return
            if counts:
                yield Listing((*path, way), stacks, sure=False, whole=whole)
        if not labelled and not any(ways.values()):
            yield Listing(path, tuple((item, 1) for item in items), sure=False, whole=whole)

    def _counts(self, way: str, text: str) -> dict[int, int]:
        """The counts that are written in one way, by where their item's name begins."""
        found = re.finditer(way.replace("ITEM", self._word), text)
        return {match.start("item"): int(match["count"][:9]) for match in found}

    def _item(self, value: Any) -> str | None:
        """The item that a value is the id of. One that is not in the program needs a namespace."""
        if not isinstance(value, str):
            return None
        name = value.removeprefix(_NAMESPACE)
        # The id of the holder itself, or of an empty slot, often stands among its items.
        foreign = re.fullmatch(rf"{_NAMESPACE}(?!air$|.*(?:minecart|chest|barrel)$)[a-z_]+", value)
        return name if name in self._items or foreign else None


def _stack(item: str, numbers: Mapping[str, int], path: Path, *, alone: bool) -> Iterator[Listing]:
    """Read an object that names one item. Without a `count`, any number may be the count."""
    if key := next((key for key in _COUNT_KEYS if key in numbers), None):
        slots = frozenset([(numbers["slot"], item)] if "slot" in numbers else [])
        yield Listing(path, ((item, numbers[key]),), sure=alone, whole=False, slots=slots)
        return
    others = {key: n for key, n in numbers.items() if key not in {"slot", *_TIME_KEYS, *"xyz"}}
    for key, count in (others or {"": 1}).items():
        yield Listing(step(path, key), ((item, count),), sure=False, whole=False)


def _as_text(entries: list[Any]) -> str | None:
    """Join a list of strings and numbers, or of lists of those."""
    rows = [entry if isinstance(entry, list) else [entry] for entry in entries]
    if any(isinstance(cell, dict | list) for row in rows for cell in row):
        return None
    between = " " if any(isinstance(entry, int | float) for entry in entries) else "; "
    return between.join(" ".join(map(str, row)) for row in rows)


def _numbers_after(labels: Iterable[str], text: str) -> list[int]:
    return list(map(int, re.findall(rf"\b(?:{'|'.join(labels)})\W{{1,3}}(\d{{1,9}})", text)))


def _number(value: Any) -> int | None:
    whole = re.fullmatch(r"\+?(\d{1,9})(?:\.0|b)?", str(value))
    return int(whole[1]) if whole else None
