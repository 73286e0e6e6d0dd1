"""What is asked of an agent and how it is judged.

Each kind of task is a folder, which a spec names with `kind`. The folder's `judge.py` sets `JUDGE`
to a subclass of `TaskJudge`, and its `perform.py` sets `PERFORMER` to one of `TaskPerformer`.
"""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Literal

from tickproof.errors import BadInput


def import_half(kind: str, half: Literal["judge", "perform"]) -> ModuleType:
    """Import one half of a kind of task, or raise BadInput if there is no such kind."""
    kinds = [module.name for module in iter_modules(__path__) if module.ispkg]
    if kind not in kinds:
        fix = f"Set `kind` in the spec to one of: {', '.join(kinds)}."
        raise BadInput(f"There is no kind of task `{kind}`.", fix=fix)
    return import_module(f"{__name__}.{kind}.{half}")
