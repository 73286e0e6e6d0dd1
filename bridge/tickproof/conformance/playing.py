"""Runs a case's actions and ticks on a world that is ready. Recording and replaying share it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import msgspec

from tickproof.client import Client, Reply
from tickproof.conformance.window import Call, Value, Window, shifted
from tickproof.formats.conformance import Action, Case, Cell, Tick

_OPERATOR = "conform"
# One timeline may have 10,000 steps and 32 MiB of results, and a machine may grow as it runs.
_STEPS_PER_CALL = 1_000
_BYTES_PER_CALL = 4 << 20


def values_of(client: Client, calls: Iterable[Call]) -> list[Value]:
    """Run calls between the same two ticks, and return their values."""
    return _values(client.batch(calls))


def play(client: Client, case: Case, window: Window) -> Iterator[Tick]:
    """Yield each tick's changes, uneventful ticks included. The world must be frozen."""
    reads = window.reads()
    values = values_of(client, reads)
    before = window.state(values)
    most_ticks = _BYTES_PER_CALL // len(msgspec.json.encode(values))
    for tick, values in enumerate(_read_after_each_tick(client, case, reads, most_ticks)):
        after = window.state(values)
        yield Tick(tick, list(window.changes(before, after)))
        before = after


def action_calls(action: Action, origin: Cell) -> list[Call]:
    """The calls that do an action. For a click, an operator is spawned and removed again."""
    if action.use is None:
        block = {"pos": action.set, "state": action.state}
        return [("place", {"blocks": [block], "origin": origin, "mode": "quiet"})]
    x, y, z = shifted(action.use, origin)
    return [
        ("operator.spawn", {"name": _OPERATOR, "pos": [x + 0.5, y + 1, z + 0.5]}),
        ("use", {"pos": [x, y, z], "operator": _OPERATOR}),
        ("operator.remove", {"operator": _OPERATOR}),
    ]


def steps_at(tick: int, calls: Iterable[Call]) -> list[Value]:
    """Calls as the steps of a timeline."""
    return [{"at": tick, "op": op, "args": args} for op, args in calls]


def _read_after_each_tick(
    client: Client, case: Case, reads: list[Call], most_ticks: int
) -> Iterator[list[Value]]:
    actions = defaultdict[int, list[Call]](list)
    for action in case.actions:
        actions[action.tick] += action_calls(action, case.origin)
    steps: list[Value] = []
    ends: list[int] = []  # Where each tick's reads end among the steps.
    for tick in range(case.ticks):
        steps += steps_at(len(ends), actions[tick]) + steps_at(len(ends) + 1, reads)
        ends.append(len(steps))
        if len(steps) >= _STEPS_PER_CALL or len(ends) >= most_ticks or tick == case.ticks - 1:
            values = _values(client.call("timeline", {"steps": steps}))
            yield from (values[end - len(reads) : end] for end in ends)
            steps, ends = [], []


def _values(reply: Reply) -> list[Value]:
    return [result["value"] for result in reply.value["results"]]
