"""The lamps' states over a timeline, and the rhythms that a task may want of them."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from tickproof.formats.spec.behaviours import Clock, Delays, Pulse

_LEAST_RISES = 5


class WrongRhythm(Exception):
    """A lamp did not keep the rhythm. `tick` counts from the flip."""

    def __init__(self, lamp: str, tick: int, expected: str, actual: str) -> None:
        super().__init__(lamp, tick, expected, actual)
        self.lamp, self.tick, self.expected, self.actual = lamp, tick, expected, actual


class Wave(NamedTuple):
    """The ticks after a flip, counted from 1, on which a lamp was first seen lit, or dark again."""

    rises: list[int]
    falls: list[int]


def wave_of(history: Sequence[Mapping[str, Any]], lamp: str, start: int, ticks: int) -> Wave:
    """Read a lamp that was dark at `start` after each of the next ticks."""
    seen = {}
    for entry in history:
        # What an action changes is first seen after the next tick.
        tick = entry["tick"] + (entry["step"] is not None) - start
        if entry["cell"] == lamp and 1 <= tick <= ticks:
            seen[tick] = "lit=true" in entry["state"]
    wave, lit = Wave([], []), False
    for tick, now in seen.items():
        if now != lit:
            (wave.rises if now else wave.falls).append(tick)
            lit = now
    return wave


def delay_of(rhythm: Clock | Pulse | Delays, waves: Mapping[str, Wave], ticks: int) -> int:
    """Return what counts for `ticks`, or raise WrongRhythm. `ticks` is how long was watched."""
    for lamp, wave in waves.items():
        if not wave.rises:
            raise WrongRhythm(lamp, ticks, "to light", "stayed dark")
    if isinstance(rhythm, Delays):
        return _in_turn(rhythm, waves)
    ((lamp, wave),) = waves.items()
    if isinstance(rhythm, Clock):
        return _periodic(rhythm.period, lamp, wave.rises, ticks)
    return _once(rhythm, lamp, wave, ticks)


def _periodic(period: int, lamp: str, rises: list[int], ticks: int) -> int:
    if rises[0] > 2 * period:
        raise WrongRhythm(lamp, rises[0], f"to light by tick {2 * period}", "lit only then")
    every = f"to light every {period} ticks"
    for before, rise in pairwise(rises):
        if rise - before != period:
            raise WrongRhythm(lamp, rise, every, f"lit again after {rise - before}")
    if len(rises) < _LEAST_RISES or rises[-1] + period <= ticks:
        raise WrongRhythm(lamp, rises[-1] + period, every, "did not light again")
    return rises[0]


def _once(pulse: Pulse, lamp: str, wave: Wave, ticks: int) -> int:
    dark, end = wave.rises[0] - 1, wave.falls[0] if wave.falls else None
    if dark >= pulse.max_delay:
        raise WrongRhythm(lamp, dark + 1, f"to light by tick {pulse.max_delay}", "lit only then")
    if end != dark + 1 + pulse.length:
        actual = f"was lit for {end - dark - 1}" if end else "stayed lit"
        raise WrongRhythm(lamp, end or ticks, f"to be lit for {pulse.length} ticks", actual)
    if len(wave.rises) > 1:
        raise WrongRhythm(lamp, wave.rises[1], "to light once", "lit again")
    return dark


def _in_turn(delays: Delays, waves: Mapping[str, Wave]) -> int:
    leader = min(delays.after_first, key=delays.after_first.__getitem__)
    first = waves[leader].rises[0]
    for lamp, wave in waves.items():
        if (found := wave.rises[0] - first) != (wanted := delays.after_first[lamp]):
            expected = f"to light {wanted} ticks after {leader}"
            raise WrongRhythm(lamp, wave.rises[0], expected, f"lit {found} ticks after it")
        if wave.falls:
            raise WrongRhythm(lamp, wave.falls[0], "to stay lit", "went dark")
    return first - 1
