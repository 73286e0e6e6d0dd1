"""Circuits that keep time. All times are game ticks."""

import math

from tickproof.tasks.build.families.kit.layout import Layout

_LONGEST_REPEATER = 8

# A piston passes power on 2 ticks late, and two in a row 5 ticks late, but both cut it at once.
# The long repeater before them keeps a short pulse from making them drop their blocks.
ONE_PISTON = ["4>", "p>", "R", "."]
TWO_PISTONS = [*ONE_PISTON, "p>", "R", "."]
TWO_PISTONS_TICKS = 13

# By the period's remainder after division by 4: the parts that make it, and the ticks they add.
_UNEVEN: dict[int, tuple[list[str], int]] = {
    0: ([], 0),
    1: (TWO_PISTONS, 21),
    2: (ONE_PISTON, 18),
    3: (ONE_PISTON + TWO_PISTONS, 39),
}


def repeaters(ticks: int, count: int | None = None) -> list[int]:
    """Return the settings of `count` repeaters that take an even time. Default: the fewest."""
    count = count or math.ceil(ticks / _LONGEST_REPEATER)
    return [(ticks // 2 + index) // count for index in range(count)]


def clock(period: int) -> Layout:
    """Return a clock from E to Q: a comparator that switches itself off through a ring.

    The period may be any multiple of 4 from 12, any even number from 42, or any number from 95.
    """
    pistons, added = _UNEVEN[period % 4]
    # Power goes round once to switch the comparator off, and its absence once to switch it on.
    delay = (period - added) // 2 - 2
    length = max(len(pistons), (len(repeaters(delay)) + len(pistons)) // 2)
    settings = repeaters(delay, 2 * length + 1 - len(pistons))
    out = [*(f"{setting}>" for setting in settings[length + 1 :]), *pistons]
    back = [f"{setting}<" for setting in settings[: length + 1]]
    return Layout().layer(f"""
        !E c> *Q {" ".join(out)} +
        .  +  {" ".join(back)}   +
    """)
