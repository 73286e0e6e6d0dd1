"""The fixed task `build-xor`."""

from tickproof.formats.spec.behaviours import Formulas
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.families import Drawn
from tickproof.tasks.build.families.kit.layout import Layout
from tickproof.tasks.build.families.kit.tasks import task_for

LEVELS = 1

# Each lever silences the comparator on its own side, and feeds the other one.
_GATE = """
    !A + +
    .  + c> + 1> *Q
    .  + c> +
    !B + +
"""


def draw(_level: int, _dice: Draw) -> Drawn:
    """Return the task, which is the same for every seed."""
    layout = Layout().layer(_GATE)
    goal = "Light the lamp Q while exactly one of the levers A and B is on."
    return task_for(layout, goal, Formulas({"Q": "A ^ B"}, cases=24))
