"""A box of cells."""

from collections.abc import Sequence
from dataclasses import dataclass

from tickproof.nbt.structure import Position


@dataclass(frozen=True)
class Box:
    """The cells from one corner to another, both included."""

    low: Position
    high: Position

    @classmethod
    def between(cls, first: Position, second: Position) -> "Box":
        """Make a box from any two opposite corners."""
        (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(first, second, strict=True))
        return cls((x0, y0, z0), (x1, y1, z1))

    @classmethod
    def around(cls, cells: Sequence[Position]) -> "Box":
        """Make the smallest box that holds some cells. For none, its size is zero."""
        if not cells:
            return cls.of_size((0, 0, 0))
        xs, ys, zs = zip(*cells, strict=True)
        return cls((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))

    @classmethod
    def of_size(cls, size: Position) -> "Box":
        """Make a box whose lowest corner is at 0 0 0."""
        return cls((0, 0, 0), (size[0] - 1, size[1] - 1, size[2] - 1))

    @property
    def size(self) -> Position:
        """The number of cells along each axis."""
        x, y, z = self.relative(self.high)
        return x + 1, y + 1, z + 1

    def relative(self, pos: Position) -> Position:
        """Return a position's offset from the lowest corner."""
        return pos[0] - self.low[0], pos[1] - self.low[1], pos[2] - self.low[2]

    def contains(self, pos: Position) -> bool:
        """Tell whether a cell is in the box."""
        return all(self.low[axis] <= pos[axis] <= self.high[axis] for axis in range(3))

    def grown(self, margin: int) -> "Box":
        """Return this box with a margin of so many cells on every side."""
        (x0, y0, z0), (x1, y1, z1) = self.low, self.high
        return Box((x0 - margin, y0 - margin, z0 - margin), (x1 + margin, y1 + margin, z1 + margin))

    def touches(self, x: int, z: int, width: int) -> bool:
        """Tell whether the box reaches into a column of a grid, such as a chunk or a region."""
        (low_x, _, low_z), (high_x, _, high_z) = self.low, self.high
        return low_x // width <= x <= high_x // width and low_z // width <= z <= high_z // width
