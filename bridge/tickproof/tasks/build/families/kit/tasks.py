"""Turning a layout into a task that it solves."""

import math

import msgspec

from tickproof.formats.spec.behaviours import Behaviour
from tickproof.formats.spec.build import BuildTask
from tickproof.tasks.build.families import Drawn
from tickproof.tasks.build.families.kit.layout import Layout

_PLOT = (32, 16, 32)
_ROOM = 1.2
"""A cap on volume is this many times the solution's."""


def task_for(layout: Layout, goal: str, behaviour: Behaviour, *buses: str) -> Drawn:
    """Return a task with the layout's pins, which the builder may put anywhere.

    A bus such as `A` is made of the pins `A0`, `A1` and so on.
    """
    solution = layout.build()
    inputs, outputs = sorted(solution.inputs), sorted(solution.outputs)
    task = BuildTask(
        size=_PLOT,
        behaviour=behaviour,
        inputs=dict.fromkeys(inputs),
        outputs=dict.fromkeys(outputs),
        buses={bus: [pin for pin in inputs + outputs if pin[:-1] == bus] for bus in buses},
        goal=goal,
    )
    return Drawn(task, solution)


def capped(drawn: Drawn, layout: Layout, ticks: int) -> Drawn:
    """Return the task with caps on its delay, and on its volume at a little over the layout's."""
    volume = math.ceil(layout.volume * _ROOM / 10) * 10
    task = msgspec.structs.replace(drawn.task, max_volume=volume, max_ticks=ticks)
    return Drawn(task, drawn.solution)
