"""The first place where two snapshots, or two runs, disagree."""

import heapq
from collections.abc import Iterator
from itertools import groupby, zip_longest
from pathlib import Path
from typing import Any

import msgspec

from tickproof.evidence.states import Key, StateChain, without_uuids
from tickproof.formats.snapshot import EntityLine, Snapshot


class Divergence(msgspec.Struct, frozen=True, kw_only=True):
    """Where two states differ. A field is None if it does not apply or is absent on that side."""

    tick: int | None = None
    """In runs: counted from the start of the experiment."""
    chunk: tuple[int, int] | None = None
    block: tuple[int, ...] | None = None
    entity: int | None = None
    """Its place in a snapshot's tick order, or in the order in which a run's entities appear."""
    uuid: str | None = None
    field: str
    path: str | None = None
    """The NBT path, if the field is `nbt`."""
    left: Any
    right: Any


def in_snapshots(left: Snapshot, right: Snapshot, *, uuids: bool = True) -> Divergence | None:
    """Compare blocks, then entities in tick order, then pending updates and operators."""
    return next(_snapshot_differences(left, right, uuids=uuids), None)


def in_runs(left: Path, right: Path) -> Divergence | None:
    """Follow two runs' state chains to the first tick at whose end they differ."""
    chains = StateChain(left), StateChain(right)
    state: dict[Key, Any] = {}
    ticks = heapq.merge(
        _ticks_of(chains[0], 0), _ticks_of(chains[1], 1), key=lambda entry: entry[0]
    )
    for tick, entries in groupby(ticks, key=lambda entry: entry[0]):
        by_side = {side: changes for _, side, changes in entries}
        ours, theirs = by_side.get(0, {}), by_side.get(1, {})
        for key in sorted(ours.keys() | theirs.keys(), key=_most_informative_first):
            values = ours.get(key, state.get(key)), theirs.get(key, state.get(key))
            if values[0] != values[1]:
                return _divergence(key.field, *values, tick=tick, **_location(key, chains))
        state |= ours
    return None


def _ticks_of(chain: StateChain, side: int) -> Iterator[tuple[int, int, dict[Key, Any]]]:
    return ((link.tick, side, link.changes) for link in chain)


def _most_informative_first(key: Key) -> tuple[object, ...]:
    """Order a changed state or type first, and `nbt`, which gives a path, before `items`."""
    return key.kind, key.which, key.field not in {"state", "type"}, key.field == "items", key.field


def _location(key: Key, chains: tuple[StateChain, StateChain]) -> dict[str, Any]:
    if key.kind != "entity":
        return {"block": key.which or None}
    (number,) = key.which
    uuid = next(chain.uuids[number] for chain in chains if number < len(chain.uuids))
    return {"entity": number, "uuid": uuid}


def _snapshot_differences(left: Snapshot, right: Snapshot, *, uuids: bool) -> Iterator[Divergence]:
    ours, theirs = ({block.pos: block for block in side.blocks} for side in (left, right))
    for pos in sorted(ours.keys() | theirs.keys()):
        yield from _fields(ours.get(pos), theirs.get(pos), ("state", "nbt"), block=pos)
    entities = (side.entities if uuids else _without_uuids(side.entities) for side in (left, right))
    for index, (a, b) in enumerate(zip_longest(*entities)):
        uuid = (left if a else right).entities[index].uuid
        yield from _fields(a, b, ("uuid", "type", "vehicle", "nbt"), entity=index, uuid=uuid)
    for field in ("pending", "operators"):
        for a, b in zip_longest(getattr(left, field), getattr(right, field)):
            if a != b:
                yield Divergence(field=field, left=a, right=b)


def _without_uuids(entities: list[EntityLine]) -> list[EntityLine]:
    names: dict[str | None, str] = {it.uuid: f"#{index}" for index, it in enumerate(entities)}
    return [
        msgspec.structs.replace(
            it, uuid=names[it.uuid], vehicle=names.get(it.vehicle), nbt=without_uuids(it.nbt)
        )
        for it in entities
    ]


def _fields(a: object, b: object, fields: tuple[str, ...], **where: Any) -> Iterator[Divergence]:
    for field in fields:
        left, right = getattr(a, field, None), getattr(b, field, None)
        if left != right and (found := _divergence(field, left, right, **where)):
            yield found


def _divergence(field: str, left: Any, right: Any, **where: Any) -> Divergence | None:
    """Describe two values that differ, or return None if they are two spellings of one NBT."""
    if field != "nbt" or left is None or right is None:
        return Divergence(field=field, left=left, right=right, **where)
    from tickproof import nbt

    return in_tags(nbt.parse_snbt(left), nbt.parse_snbt(right), **where)


def in_tags(left: Any, right: Any, **where: Any) -> Divergence | None:
    """Compare two NBT tags by type and bits, whatever the order of their keys."""
    from tickproof.nbt import first_difference

    found = first_difference(left, right)
    if found is None:
        return None
    return Divergence(field="nbt", path=found.path, left=found.left, right=found.right, **where)
