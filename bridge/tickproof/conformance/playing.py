"""Runs a case's actions and ticks on a world that is ready. Recording and replaying share it."""

from collections.abc import Iterable, Iterator

from tickproof.client import Client, Refused, Reply
from tickproof.conformance.window import Call, Value, Window, shifted
from tickproof.formats.conformance import Action, Case, Cell, Tick

_OPERATOR = "conform"
_TICKS_PER_ROUND_TRIP = 20


def values_of(client: Client, calls: Iterable[Call]) -> list[Value]:
    """Run calls between the same two ticks, and return their values."""
    return _values(client.batch(calls))


def play(client: Client, case: Case, window: Window) -> Iterator[Tick]:
    """Yield each tick's changes, uneventful ticks included. The world must be frozen."""
    before = window.state(values_of(client, window.reads()))
    for tick, values in enumerate(_read_after_each_tick(client, case, window.reads())):
        after = window.state(values)
        yield Tick(tick, list(window.changes(before, after)))
        before = after


def action_call(action: Action, origin: Cell) -> Call:
    """The call that does an action. For a click, an operator is spawned and removed again."""
    if action.use is None:
        block = {"pos": action.set, "state": action.state}
        return "place", {"blocks": [block], "origin": origin, "mode": "quiet"}
    x, y, z = shifted(action.use, origin)
    return _batch(
        ("operator.spawn", {"name": _OPERATOR, "pos": [x + 0.5, y + 1, z + 0.5]}),
        ("use", {"pos": [x, y, z], "operator": _OPERATOR}),
        ("operator.remove", {"operator": _OPERATOR}),
    )


def _read_after_each_tick(client: Client, case: Case, reads: list[Call]) -> Iterator[list[Value]]:
    # Reads run even during a `step`. The `freeze` makes this batch a write, which waits for it.
    look = _batch(*reads, ("freeze", {}))
    for first in range(0, case.ticks, _TICKS_PER_ROUND_TRIP):
        calls: list[Call] = []
        for tick in range(first, min(first + _TICKS_PER_ROUND_TRIP, case.ticks)):
            calls += [action_call(each, case.origin) for each in case.actions if each.tick == tick]
            calls += [("step", {"ticks": 1}), look]
        for call, answer in zip(calls, client.pipeline(calls), strict=True):
            if isinstance(answer, Refused):
                raise answer
            if call is look:
                yield _values(answer)[:-1]


def _batch(*calls: Call) -> Call:
    return "batch", {"calls": [{"op": op, "args": args} for op, args in calls]}


def _values(reply: Reply) -> list[Value]:
    return [result["value"] for result in reply.value["results"]]
