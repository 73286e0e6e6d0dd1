"""Finds the first place where a run departs from a recording."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tickproof.conformance.window import close
from tickproof.formats.conformance import (
    BlockChanged,
    Case,
    Change,
    EntityMoved,
    EntityRemoved,
    InventoryChanged,
    Recording,
    Tick,
)


@dataclass(frozen=True)
class Divergence:
    """What should have happened at a place, and what did. None means nothing."""

    tick: int
    place: str
    expected: Change | None
    actual: Change | None


def first_divergence(case: Case, recording: Recording, run: Iterable[Tick]) -> Divergence | None:
    """Compare tick by tick, and stop reading `run` at the first difference."""
    expected: defaultdict[int, list[Change]] = defaultdict(list)
    for tick in recording.ticks:
        expected[tick.tick] += [
            change
            for change in tick.events
            if case.entities or not isinstance(change, EntityMoved | EntityRemoved)
        ]
    for tick in run:
        if divergence := _compare(tick, expected[tick.tick], case.tolerance):
            return divergence
    return None


def _compare(tick: Tick, expected: list[Change], tolerance: float) -> Divergence | None:
    unmatched = {_place(change): change for change in tick.events}
    for change in expected:
        actual = unmatched.pop(_place(change), None)
        if not _matches(change, actual, tolerance):
            return Divergence(tick.tick, _place(change), change, actual)
    return next((Divergence(tick.tick, at, None, extra) for at, extra in unmatched.items()), None)


def _place(change: Change) -> str:
    if isinstance(change, BlockChanged):
        return "block {} {} {}".format(*change.pos)
    if isinstance(change, InventoryChanged):
        return "slot {} of {} {} {}".format(change.slot, *change.pos)
    return f"entity {change.id}"


def _matches(expected: Change, actual: Change | None, tolerance: float) -> bool:
    if isinstance(expected, EntityMoved) and isinstance(actual, EntityMoved):
        return (
            expected.entity_type == actual.entity_type
            and close(expected.pos, actual.pos, tolerance)
            and close(expected.velocity, actual.velocity, tolerance)
        )
    return expected == actual
