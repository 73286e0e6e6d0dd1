"""A block's position, and a point."""

Pos = tuple[int, int, int]
Point = tuple[float, float, float]
