"""trial.json: all that the judge of a build was given. The run's opening event signs its hash."""

from collections.abc import Iterable
from typing import ClassVar

from tickproof.formats.build import Build
from tickproof.formats.program import Typed
from tickproof.formats.spec.build import BuildTask
from tickproof.formats.spec.world import Pos

TRIAL = "trial.json"


class Trial(Typed):
    """One build, tried against one task's cases."""

    VERSION: ClassVar = 1

    version: int
    task: BuildTask
    build: Build
    seed: int
    """Chooses the cases, their order and their timing."""
    origin: Pos
    """Where the plot's corner was."""
    world_positions: bool = False
    """Whether messages give positions in the world, as an agent knows them, and not in the plot."""

    @property
    def inputs(self) -> dict[str, Pos]:
        """Where the levers are in the plot. One that nobody has named is left out."""
        return _located(self.task.inputs, self.build.inputs)

    @property
    def outputs(self) -> dict[str, Pos]:
        """Where the lamps are, likewise."""
        return _located(self.task.outputs, self.build.outputs)

    def in_world(self, pos: Pos) -> Pos:
        """Turn a position in the plot into one in the world."""
        return pos[0] + self.origin[0], pos[1] + self.origin[1], pos[2] + self.origin[2]

    def spelt(self, pos: Iterable[float]) -> str:
        """Return a position in the plot as a message gives it."""
        shift = self.origin if self.world_positions else (0, 0, 0)
        return " ".join(f"{at + by:.12g}" for at, by in zip(pos, shift, strict=True))

    def in_plot(self, pos: Pos) -> Pos:
        """Turn a position in the world into one in the plot."""
        return pos[0] - self.origin[0], pos[1] - self.origin[1], pos[2] - self.origin[2]


def _located(fixed: dict[str, Pos | None], named: dict[str, Pos]) -> dict[str, Pos]:
    return {name: found for name, pos in fixed.items() if (found := pos or named.get(name))}
