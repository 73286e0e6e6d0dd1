"""A task's cases: which levers to set, and what must follow. The seed picks order and timing."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from tickproof.formats.formula import evaluate
from tickproof.formats.spec import behaviours as does
from tickproof.formats.spec.build import BuildTask

T = TypeVar("T")

PUBLIC_SEED = -1
"""Draws the cases of an agent's tries. No judge's seed is negative."""
DOOR_HOLD = 40
FINAL_HOLD = 200

_ONE_LONG_IN = 3
_MOST_EXTRA_TICKS = 20
_ENUMERATED_PINS = 10


@dataclass(frozen=True)
class Lamps:
    """These lamps must become lit or dark within `timeout` ticks, and stay so for `hold`."""

    lit: Mapping[str, bool]
    timeout: int
    hold: int


@dataclass(frozen=True)
class Opening:
    """The door must become closed or open, likewise."""

    closed: bool
    timeout: int
    hold: int


@dataclass(frozen=True)
class Watch:
    """The lamps are watched for so many ticks, and must show the task's rhythm."""

    ticks: int


@dataclass(frozen=True)
class Contents:
    """After so many ticks, each destination must hold exactly these items."""

    ticks: int
    items: Mapping[str, Counter[str]]


@dataclass(frozen=True)
class Case:
    """One change of the inputs, and what is expected of it."""

    name: str
    levers: Mapping[str, bool]
    """The inputs to set. One that is already so is not clicked."""
    expected: Lamps | Opening | Watch | Contents
    timed: bool = False
    """Whether its delay counts for `ticks`, provided that it clicks a lever."""
    supply: Mapping[str, tuple[str, int]] = field(default_factory=dict)
    """Items to put into containers first."""


class Draw:
    """Numbers from a seed. Stored trials depend on them, so they cannot come from `random`."""

    def __init__(self, seed: int, *, fixed: bool = False) -> None:
        self._state, self._fixed = str(0 if fixed else seed).encode(), fixed

    def below(self, limit: int) -> int:
        """Return a number from 0 to `limit - 1`."""
        self._state = hashlib.sha256(self._state).digest()
        return int.from_bytes(self._state) % limit

    def shuffled(self, things: Sequence[T]) -> list[T]:
        """Return them in a drawn order, or as they are for fixed cases."""
        return list(things) if self._fixed else sorted(things, key=lambda _: self.below(2**64))

    def longer(self, ticks: int) -> int:
        """Return a few ticks more, so that no timer can foresee the next change."""
        return ticks if self._fixed else ticks + self.below(_MOST_EXTRA_TICKS)


def cases_of(task: BuildTask, seed: int) -> list[Case]:
    """Return the cases, in the order in which they run, starting with every lever off."""
    draw = Draw(seed, fixed=task.fixed_cases)
    cases = list(_behaviour(task, draw))
    return cases if task.fixed_cases else [*cases, _final_hold(cases[-1].expected)]


def _behaviour(task: BuildTask, draw: Draw) -> Iterator[Case]:
    match task.behaviour:
        case does.Script(steps):
            return (_row(task, draw, step.set, step.expect, step.hold) for step in steps)
        case does.Table(rows):
            # Twice, so that a row is met after different ones.
            order = rows if task.fixed_cases else [*draw.shuffled(rows), *draw.shuffled(rows)]
            off = dict.fromkeys(task.inputs, 0)
            return (_row(task, draw, off | row.set, row.expect, row.hold) for row in order)
        case does.Formulas() as formulas:
            return _formulas(task, formulas, draw)
        case does.Door(cycles=cycles):
            return _door(task, cycles, draw)
        case does.Items() as items:
            return _deliveries(task, items, draw)
        case rhythm:
            return _rhythm(task, rhythm, draw)


def _final_hold(last: Lamps | Opening | Watch | Contents) -> Case:
    match last:
        case Lamps(lit):
            last = Lamps(lit, 0, FINAL_HOLD)
        case Opening(closed):
            last = Opening(closed, 0, FINAL_HOLD)
        case Contents(_, items):
            last = Contents(FINAL_HOLD, items)
    return Case("the final hold", {}, last)


def _bits(task: BuildTask, values: Mapping[str, int]) -> dict[str, bool]:
    return {
        pin: bool(value >> place & 1)
        for name, value in values.items()
        for place, pin in enumerate(task.pins_of(name))
    }


def _numbers(task: BuildTask, levers: Mapping[str, bool]) -> dict[str, int]:
    """The value of each input and of each bus of inputs."""
    return {
        name: sum(levers[pin] << place for place, pin in enumerate(task.pins_of(name)))
        for name in task.names_of(task.inputs)
    }


def _spelt(task: BuildTask, values: Mapping[str, int]) -> str:
    in_buses = {pin for name in values for pin in task.buses.get(name, ())}
    return " ".join(f"{name}={value}" for name, value in values.items() if name not in in_buses)


def _row(
    task: BuildTask,
    draw: Draw,
    inputs: Mapping[str, int],
    outputs: Mapping[str, int],
    hold: int | None = None,
) -> Case:
    # Some outlast the timeout, or a lamp that blinks after every click would meet them all.
    outlasts = not task.fixed_cases and draw.below(_ONE_LONG_IN) == 0
    ticks = draw.longer(hold or task.hold) + task.timeout * outlasts
    expected = Lamps(_bits(task, outputs), task.timeout, ticks)
    return Case(_spelt(task, inputs) or "no change", _bits(task, inputs), expected, timed=True)


def _formulas(task: BuildTask, formulas: does.Formulas, draw: Draw) -> Iterator[Case]:
    levers, state = dict.fromkeys(task.inputs, False), dict(formulas.state)
    before, left = _numbers(task, levers), formulas.cases
    settings = _settings(list(levers), draw)
    proposed = levers
    # The bound ends the search if `avoid` rules nearly everything out.
    for _ in range(formulas.cases * 64):
        now = _numbers(task, proposed)
        if proposed is levers or not evaluate(formulas.avoid, now | state, before):
            state |= {name: evaluate(it, now | state, before) for name, it in formulas.next.items()}
            known = now | state
            wanted = {name: evaluate(it, known, before) for name, it in formulas.outputs.items()}
            yield _row(task, draw, now, wanted)
            if not left:
                return
            levers, before, left = proposed, now, left - 1
        proposed = _one_flipped(levers, draw) if state else next(settings)


def _one_flipped(levers: Mapping[str, bool], draw: Draw) -> dict[str, bool]:
    flipped = list(levers)[draw.below(len(levers))]
    return {pin: on != (pin == flipped) for pin, on in levers.items()}


def _settings(pins: Sequence[str], draw: Draw) -> Iterator[dict[str, bool]]:
    """Every setting once before any is repeated, where there are few enough to list."""
    count = 1 << len(pins)
    while True:
        few = len(pins) <= _ENUMERATED_PINS
        for number in draw.shuffled(range(count)) if few else [draw.below(count)]:
            yield {pin: bool(number >> place & 1) for place, pin in enumerate(pins)}


def _door(task: BuildTask, cycles: int, draw: Draw) -> Iterator[Case]:
    def expect(*, closed: bool) -> Opening:
        return Opening(closed, task.timeout, draw.longer(DOOR_HOLD))

    (lever,) = task.inputs
    yield Case("the start", {}, expect(closed=False))
    for cycle in range(1, cycles + 1):
        yield Case(f"closing {cycle}", {lever: True}, expect(closed=True), timed=True)
        yield Case(f"opening {cycle}", {lever: False}, expect(closed=False), timed=True)


def _rhythm(
    task: BuildTask, rhythm: does.Clock | does.Pulse | does.Delays, draw: Draw
) -> Iterator[Case]:
    def dark(timeout: int, hold: int) -> Lamps:
        return Lamps(dict.fromkeys(task.outputs, False), timeout, draw.longer(hold))

    match rhythm:
        case does.Clock(period):
            start, watched, stop = (4 * period, 2 * period), 8 * period, (3 * period, 3 * period)
        case does.Pulse(length, max_delay, quiet):
            start, watched, stop = (100, 40), max_delay + length + quiet, (0, quiet)
        case does.Delays(lamps):
            span = task.timeout + max(lamps.values())
            start, watched, stop = (span, task.hold), span + task.hold, (span, task.hold)
    (lever,) = task.inputs
    yield Case("the start", {}, dark(*start))
    for cycle in range(1, rhythm.cycles + 1):
        yield Case(f"switching on {cycle}", {lever: True}, Watch(draw.longer(watched)), timed=True)
        yield Case(f"switching off {cycle}", {lever: False}, dark(*stop))


def _deliveries(task: BuildTask, items: does.Items, draw: Draw) -> Iterator[Case]:
    held = {each.to: Counter[str]() for each in items.deliveries}
    yield Case("the start", {}, Contents(draw.longer(task.timeout), held))
    for each in (it for _ in range(items.rounds) for it in draw.shuffled(items.deliveries)):
        count = each.count + draw.below(max((each.up_to or 0) - each.count, 0) + 1)
        name = f"{count} {each.item.removeprefix('minecraft:')} to {each.to}"
        levers = _bits(task, each.set)
        supply = {each.source: (each.item, count)} if each.source else {}
        if supply and any(levers.values()):
            unasked = Contents(draw.longer(task.timeout), held)
            yield Case(f"before asking for {name}", {}, unasked, supply=supply)
            supply = {}
        arrived = held | {each.to: held[each.to] + Counter({each.item: count})}
        yield Case(name, levers, Contents(task.timeout, arrived), timed=True, supply=supply)
        yield Case(f"keeping {name}", {}, Contents(draw.longer(task.hold), arrived))
        held, ticks = (held, task.timeout) if items.returns else (arrived, task.hold)
        off = dict.fromkeys(levers, False)
        yield Case(f"after {name}", off, Contents(draw.longer(ticks), held))
