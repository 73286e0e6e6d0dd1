"""Which way a block faces, and the arrow that shows it."""

import math

from tickproof.formats.block_states import block_id, properties
from tickproof.operations.picture.canvas import PAPER, Canvas, Cell, Point

LEGEND = (
    "An arrow shows where a block faces; on a repeater or comparator, where its output goes.",
    "In a slice, a dot faces you and a cross faces away.",
)

_COLOUR = (16, 40, 200)
_DIRECTIONS: dict[str, Cell] = {
    "facing=east": (1, 0, 0),
    "facing=west": (-1, 0, 0),
    "facing=up": (0, 1, 0),
    "facing=down": (0, -1, 0),
    "facing=south": (0, 0, 1),
    "facing=north": (0, 0, -1),
}
_FACE_THEIR_INPUT = {"minecraft:repeater", "minecraft:comparator"}


def facing(state: str) -> Cell | None:
    """Return the step to the cell that a block points at, if it points anywhere."""
    for name in _DIRECTIONS.keys() & properties(state):
        x, y, z = _DIRECTIONS[name]
        return (-x, -y, -z) if block_id(state) in _FACE_THEIR_INPUT else (x, y, z)
    return None


def arrowhead(canvas: Canvas, base: Point, tip: Point, width: float) -> None:
    """Draw a triangle that points from the middle of its base to its tip."""
    (x, y), scale = base, width / 2 / math.dist(base, tip)
    across, down = (tip[1] - y) * scale, (x - tip[0]) * scale
    corners = [(x + across, y + down), tip, (x - across, y - down)]
    canvas.draw.line([*corners, corners[0]], PAPER, width=3)
    canvas.draw.polygon(corners, _COLOUR)


def end_on(canvas: Canvas, at: Point, *, towards: bool) -> None:
    """Draw an arrow that points at the viewer as a dot, and one that points away as a cross."""
    x, y = at
    canvas.draw.ellipse((x - 5, y - 5, x + 5, y + 5), PAPER)
    if towards:
        canvas.draw.ellipse((x - 3, y - 3, x + 3, y + 3), _COLOUR)
    else:
        canvas.draw.line((x - 3, y - 3, x + 3, y + 3), _COLOUR, width=2)
        canvas.draw.line((x - 3, y + 3, x + 3, y - 3), _COLOUR, width=2)
