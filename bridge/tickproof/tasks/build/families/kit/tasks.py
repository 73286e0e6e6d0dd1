"""Turning a layout into a task that it solves."""

import math
from collections.abc import Sequence

import msgspec

from tickproof.formats.spec.behaviours import Behaviour
from tickproof.formats.spec.build import BuildTask
from tickproof.tasks.build.families import Drawn
from tickproof.tasks.build.families.kit.layout import Layout

_PLOT = (40, 16, 40)
_ROOM = 1.1
"""A cap on volume is this many times the solution's."""


def pins(bus: str, bits: int) -> list[str]:
    """Return the names of a bus's pins, from the lowest bit up."""
    return [f"{bus}{bit}" for bit in range(bits)]


def entry(entries: Sequence[object], index: str) -> str:
    """Return a formula that picks one of these formulas, by the value of `index`."""
    tests = (f"{it} if {index} == {number} else " for number, it in enumerate(entries[:-1]))
    return f"{''.join(tests)}{entries[-1]}"


def task_for(layout: Layout, goal: str, behaviour: Behaviour, *buses: str) -> Drawn:
    """Return a task with the layout's pins, which the builder may put anywhere.

    Each of `buses` is made of the pins that `pins` names.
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


def capped(drawn: Drawn, layout: Layout, ticks: int, *, tight: bool = False) -> Drawn:
    """Return the task with caps on its delay and its volume. A tight one spares no volume."""
    volume = math.ceil(layout.volume * (1 if tight else _ROOM) / 10) * 10
    # The hold is as long as the slowest answer, so that no case ends on a passing state.
    waits = {"timeout": max(drawn.task.timeout, 2 * ticks), "hold": max(drawn.task.hold, ticks)}
    task = msgspec.structs.replace(drawn.task, max_volume=volume, max_ticks=ticks, **waits)
    return Drawn(task, drawn.solution)
