"""The bundled build tasks. Each is drawn from a seed, together with a solution.

Every module here is one family, with a function `draw(level: int, dice: Draw) -> Drawn`. It has
three levels unless it sets `LEVELS`. What families share is in the package `kit`.
"""

import importlib
import pkgutil
from dataclasses import dataclass
from types import ModuleType

from tickproof.errors import BadInput
from tickproof.formats.build import Build
from tickproof.formats.spec.build import BuildTask
from tickproof.formats.typed import suggest
from tickproof.tasks.build.cases import Draw

FIXED = ("clock", "toggle", "xor")
"""Tasks whose names and pins never change. They are drawn like families, but are not in the set."""


@dataclass(frozen=True)
class Drawn:
    """A task, and a build that passes it. The agent must never see the solution."""

    task: BuildTask
    solution: Build


def names() -> list[str]:
    """Return all that `draw` takes: the families and the fixed tasks."""
    return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.ispkg)


def families() -> list[str]:
    """Return the families of the bundled set."""
    return [name for name in names() if name not in FIXED]


def levels(family: str) -> range:
    """Return a family's levels, from the easiest.

    Raises:
        BadInput: There is no such family.
    """
    return range(1, getattr(_module(family), "LEVELS", 3) + 1)


def draw(family: str, level: int = 1, seed: int = 0) -> Drawn:
    """Return a task and its solution. The same arguments always give the same ones.

    Args:
        family: One of `names()`.
        level: One of `levels(family)`.
        seed: Chooses the task's parameters.

    Raises:
        BadInput: There is no such family or level.
    """
    if level not in (known := levels(family)):
        fix = f"Use level {' or '.join(map(str, known))}."
        raise BadInput(f"The build task `{family}` has no level {level}.", fix=fix)
    # Not the seed alone: the judge draws its hidden cases from that, and the task would show them.
    dice = Draw(int.from_bytes(f"{family} {level} {seed}".encode()))
    drawn: Drawn = _module(family).draw(level, dice)
    return drawn


def _module(family: str) -> ModuleType:
    if family not in (known := names()):
        fix = suggest(family, known, f"Use one of: {', '.join(known)}.")
        raise BadInput(f"There is no bundled build task `{family}`.", fix=fix)
    return importlib.import_module(f"{__name__}.{family}")
