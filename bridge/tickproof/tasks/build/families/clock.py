"""The fixed task `build-clock`. Its period is 20 at level 1, and drawn at the higher levels."""

from tickproof.formats.spec.behaviours import Clock
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.families import Drawn
from tickproof.tasks.build.families.kit import timers
from tickproof.tasks.build.families.kit.tasks import task_for

# Repeaters in a plain ring make only multiples of 4.
_PERIODS = {1: range(20, 21), 2: range(24, 124, 4), 3: range(42, 162, 4)}


def draw(level: int, dice: Draw) -> Drawn:
    """Return the task for a period of this level."""
    period = dice.shuffled(_PERIODS[level])[0]
    return task_for(timers.clock(period), goal_for(period), Clock(period))


def goal_for(period: int) -> str:
    """Return the words that ask for a clock."""
    return (
        f"While the lever E is on, light the lamp Q exactly once every {period} game ticks. "
        "While E is off, Q is dark."
    )
