"""How one stage of the acceptance chain names the stage before it."""

from typing import Literal

import msgspec

Stage = Literal["run", "gate", "eval", "suite", "series"]
"""A kind of evidence. A plain `run` and a `series` belong to no acceptance stage."""


class Citation(msgspec.Struct, frozen=True):
    """The digest of an earlier stage, with its verdict and engine as recomputed when cited."""

    stage: Stage
    digest: str
    verdict: str
    engine: str
