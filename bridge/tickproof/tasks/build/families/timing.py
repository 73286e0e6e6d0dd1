"""Timing: a pulse, lamps that light in turn, and a small clock with a long, odd period."""

from itertools import accumulate

from tickproof.formats.spec.behaviours import Clock, Delays, Pulse
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.families import Drawn
from tickproof.tasks.build.families.clock import goal_for
from tickproof.tasks.build.families.kit import timers
from tickproof.tasks.build.families.kit.layout import Layout
from tickproof.tasks.build.families.kit.pla import LAMP_TICKS
from tickproof.tasks.build.families.kit.tasks import capped, pins, task_for

_LAMPS = 5
_FIRST_LIGHT = 6
"""The cap on the ticks until a lamp first lights."""


def draw(level: int, dice: Draw) -> Drawn:
    """Return a task of this level."""
    return (_pulse, _in_turn, _odd_clock)[level - 1](dice)


def _pulse(dice: Draw) -> Drawn:
    length = 10 + 2 * dice.below(24)
    delay = length - LAMP_TICKS
    half = (len(timers.repeaters(delay)) + 1) // 2
    settings = timers.repeaters(delay, 2 * half)
    # The lever's own power, delayed, switches the comparator off again.
    layout = Layout().layer(f"""
        !T {" ".join(f"{setting}>" for setting in settings[:half])} +
        cv {" ".join(f"{setting}<" for setting in settings[half:])} +
        *Q
    """)
    goal = (
        f"Each time that the lever T is switched on, light the lamp Q once, for exactly {length} "
        "game ticks. Otherwise Q is dark, also when T is switched off."
    )
    return task_for(layout, goal, Pulse(length))


def _in_turn(dice: Draw) -> Drawn:
    gaps = dice.shuffled([15 + 2 * dice.below(8), *dice.shuffled(range(2, 32, 2))[: _LAMPS - 2]])
    lamps = pins("L", _LAMPS)
    line = ["!E", "1>", f"*{lamps[0]}"]
    for lamp, gap in zip(lamps[1:], gaps, strict=True):
        pistons, taken = (timers.TWO_PISTONS, timers.TWO_PISTONS_TICKS) if gap % 2 else ([], 0)
        line += [*pistons, *(f"{it}>" for it in timers.repeaters(gap - taken)), f"*{lamp}"]
    layout = Layout().layer(" ".join(line))
    delays = dict(zip(lamps, accumulate(gaps, initial=0), strict=True))
    later = ", ".join(f"{lamp} after {delays[lamp]}" for lamp in lamps[1:])
    goal = (
        "When the lever E is switched on, light the lamp L0, and then the others, exactly so many "
        f"game ticks after L0: {later}. They stay lit until E is switched off, and then go dark."
    )
    return capped(task_for(layout, goal, Delays(delays)), layout, _FIRST_LIGHT)


def _odd_clock(dice: Draw) -> Drawn:
    period = 101 + 2 * dice.below(80)
    layout = timers.clock(period)
    return capped(
        task_for(layout, goal_for(period), Clock(period)), layout, _FIRST_LIGHT, tight=True
    )
