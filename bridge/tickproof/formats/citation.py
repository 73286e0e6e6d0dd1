"""How one stage of the acceptance chain names the stage before it."""

from typing import Literal

import msgspec

Stage = Literal["run", "gate", "eval", "suite"]
"""A plain `run` is no part of the chain."""


class Citation(msgspec.Struct, frozen=True):
    """Evidence by its digest, and what was recomputed from it when it was cited."""

    stage: Stage
    digest: str
    verdict: str
    engine: str
