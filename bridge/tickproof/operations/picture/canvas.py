"""What is drawn, and what it is drawn on."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from PIL import Image, ImageDraw, ImageFont

from tickproof.formats.game_data import Bounds, Colour, appearance

Cell = tuple[int, int, int]
Point = tuple[float, float]

PAPER: Colour = (250, 250, 247)
INK: Colour = (32, 34, 38)


@dataclass(frozen=True)
class Paint:
    """How one state of the palette looks."""

    index: int
    state: str
    colour: Colour
    bounds: Bounds


@dataclass(frozen=True)
class BlockGrid:
    """Blocks by position, and the range that they span on each axis."""

    cells: dict[Cell, int]
    paints: dict[int, Paint]
    spans: list[range]

    @classmethod
    def of(cls, listed: dict[str, Any]) -> Self:
        """The scene in a result of `blocks`."""
        cells = {(x, y, z): index for x, y, z, index, *_ in listed["blocks"]}
        states = {index: listed["palette"][index] for index in sorted(set(cells.values()))}
        paints = {index: Paint(index, state, *appearance(state)) for index, state in states.items()}
        spans = [range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True)]
        return cls(cells, paints, spans)


class Canvas:
    """A blank image to draw and write on."""

    def __init__(self, width: float, height: float) -> None:
        self.image = Image.new("RGB", (round(width), round(height)), PAPER)
        self.draw = ImageDraw.Draw(self.image)

    def text(
        self,
        at: tuple[float, float],
        text: str,
        *,
        anchor: str = "mm",
        size: int = 12,
        on: Colour = PAPER,
    ) -> None:
        """Write in whichever of ink and paper stands out `on` that colour."""
        is_dark = 0.3 * on[0] + 0.6 * on[1] + 0.1 * on[2] < 120
        self.draw.text(at, text, PAPER if is_dark else INK, _font(size), anchor)


def shaded(colour: Colour, light: float) -> Colour:
    """A colour in less light."""
    red, green, blue = (round(part * light) for part in colour)
    return red, green, blue


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
