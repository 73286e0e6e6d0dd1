"""Repair: the solution of another family's task, with a few parts broken."""

from msgspec.structs import replace

from tickproof.tasks.build import families
from tickproof.tasks.build.cases import Draw

_FAULTS = (1, 3, 5)


def draw(level: int, dice: Draw) -> families.Drawn:
    """Return a task of the same level and its intact machine, which `break_machine` then breaks."""
    others = [name for name in families.families() if name != "repair"]
    drawn = families.draw(others[dice.below(len(others))], level, dice.below(2**32))
    goal = f"Repair the machine in the plot. It was built for this task: {drawn.task.goal}"
    return families.Drawn(replace(drawn.task, goal=goal, faults=_FAULTS[level - 1]), drawn.solution)
