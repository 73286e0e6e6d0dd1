"""The fixed task `build-toggle`."""

from tickproof.formats.spec.behaviours import Formulas
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.families import Drawn
from tickproof.tasks.build.families.kit.layout import Layout
from tickproof.tasks.build.families.kit.tasks import task_for

LEVELS = 1


def draw(_level: int, _dice: Draw) -> Drawn:
    """Return the task, which is the same for every seed."""
    goal = (
        "The lamp Q starts dark, and changes each time that the lever T is switched on. "
        "Switching T off changes nothing."
    )
    flips = Formulas({"Q": "lit"}, {"lit": 0}, {"lit": "lit ^ rose(T)"}, cases=16)
    return task_for(Layout().layer("!T O c> *Q"), goal, flips)
