"""How one stage of the acceptance chain names the stage before it."""

from typing import Literal

import msgspec

Stage = Literal["run", "gate", "eval", "suite"]
"""A kind of evidence. `run` is a plain run, which belongs to no acceptance stage."""


class Citation(msgspec.Struct, frozen=True):
    """The digest of an earlier stage, with its verdict and engine as recomputed when cited."""

    stage: Stage
    digest: str
    verdict: str
    engine: str
