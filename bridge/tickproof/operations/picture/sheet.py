"""Draws the result of `blocks`: an isometric view, slices to read coordinates from, and a key."""

from collections.abc import Mapping
from pathlib import Path

from PIL import Image

from tickproof.errors import BadInput
from tickproof.files import replacing
from tickproof.formats.block_states import short
from tickproof.operations.display import Document
from tickproof.operations.picture.canvas import (
    INK,
    PAPER,
    BlockGrid,
    Canvas,
    Cell,
    Paint,
    Point,
    shaded,
)
from tickproof.operations.picture.facing import LEGEND, arrowhead, end_on, facing
from tickproof.operations.picture.isometric import isometric

MOST_BLOCKS = 200_000

_CELL = 26
_MARGIN = 34
_MOST_SLICES = 12
_MOST_CELLS_ACROSS = 32
_MOST_KEYS = 40
_SHEET_WIDTH = 820
# For the axis that a slice is cut across: the axes that run right and down.
_PLANES = {0: (2, 1), 1: (0, 2), 2: (0, 1)}
_VIEWS = ("seen from the west", "seen from above", "seen from the south")


def save_picture(listed: Document, path: Path) -> None:
    """Write a PNG of the blocks. The number on each is its index in the palette."""
    if not 0 < len(listed["blocks"]) <= MOST_BLOCKS:
        problem = f"The box holds {len(listed['blocks']):,} blocks."
        raise BadInput(problem, fix=f"A picture shows 1 to {MOST_BLOCKS:,}: choose another box.")
    scene = BlockGrid.of(listed)
    key = _stacked([*_legend(scene.paints), _key(scene.paints)])
    sheet = _in_two_columns([isometric(scene), *_rows(_slices(scene)), key])
    with replacing(path) as file:
        sheet.save(file, "PNG")


def _slices(scene: BlockGrid) -> list[Image.Image]:
    """Cuts across the thinnest axis, if the build is small enough for them to be read."""
    sizes = [len(span) for span in scene.spans]
    across = min((1, 2, 0), key=sizes.__getitem__)
    if sizes[across] > _MOST_SLICES or max(sizes) > _MOST_CELLS_ACROSS:
        return []
    return [_slice(scene, across, at) for at in sorted({cell[across] for cell in scene.cells})]


def _slice(scene: BlockGrid, across: int, at: int) -> Image.Image:
    right, down = _PLANES[across]
    columns, rows = scene.spans[right], scene.spans[down][:: -1 if down == 1 else 1]
    pitch = max(_CELL, 7 * max(len(str(column)) for column in columns) + 4)
    left = _MARGIN + 7 * max(len(str(row)) for row in rows)
    top = _MARGIN + _CELL
    canvas = Canvas(max(left + pitch * len(columns) + _MARGIN, 220), top + _CELL * (len(rows) + 1))
    canvas.text((12, 16), f"{'xyz'[across]} = {at}, {_VIEWS[across]}", anchor="lm", size=14)
    canvas.text((left + pitch * len(columns) + 12, top - 10), "xyz"[right], size=14)
    canvas.text((12, top + _CELL // 2), "xyz"[down], size=14)
    arrows: list[tuple[Point, Cell]] = []
    for i, column in enumerate(columns):
        canvas.text((left + pitch * (i + 0.5), top - 10), str(column))
        for j, row in enumerate(rows):
            place = {across: at, right: column, down: row}
            cell: Cell = (place[0], place[1], place[2])
            paint = scene.paints[scene.cells[cell]] if cell in scene.cells else None
            _swatch(canvas, left + pitch * i, top + _CELL * j, pitch, paint)
            if paint and (step := facing(paint.state)):
                arrows.append(((left + pitch * (i + 0.5), top + _CELL * (j + 0.5)), step))
    for middle, step in arrows:
        _arrow(canvas, middle, step, across)
    for j, row in enumerate(rows):
        canvas.text((left - 6, top + _CELL * (j + 0.5)), str(row), anchor="rm")
    return canvas.image


def _arrow(canvas: Canvas, middle: Point, step: Cell, across: int) -> None:
    """Mark the side of a slice's cell that its block faces, clear of the number."""
    (x, y), (right, down), half = middle, _PLANES[across], _CELL / 2
    if step[across]:
        towards = step[across] == (-1 if across == 0 else 1)
        end_on(canvas, (x + half - 5, y - half + 5), towards=towards)
        return
    dx, dy = step[right], -step[down] if down == 1 else step[down]
    base, tip = half - 6, half + 1
    arrowhead(canvas, (x + dx * base, y + dy * base), (x + dx * tip, y + dy * tip), width=8)


def _legend(paints: Mapping[int, Paint]) -> list[Image.Image]:
    if not any(facing(paint.state) for paint in paints.values()):
        return []
    canvas = Canvas(7 * max(map(len, LEGEND)), 18 * (len(LEGEND) + 1))
    for row, line in enumerate(LEGEND):
        canvas.text((12, 14 + 18 * row), line, anchor="lm", size=13)
    return [canvas.image]


def _key(paints: Mapping[int, Paint]) -> Image.Image:
    shown = list(paints.values())[:_MOST_KEYS]
    labels = [short(paint.state)[:110] for paint in shown]
    canvas = Canvas(70 + 7 * max(30, *map(len, labels)), (_CELL + 3) * (len(shown) + 2))
    for row, (paint, label) in enumerate(zip(shown, labels, strict=True)):
        top = 12 + (_CELL + 3) * row
        _swatch(canvas, 12, top, _CELL, paint)
        canvas.text((20 + _CELL, top + _CELL / 2), label, anchor="lm", size=13)
    if more := len(paints) - len(shown):
        canvas.text((12, canvas.image.height - 22), f"and {more} more in the palette", anchor="lm")
    return canvas.image


def _swatch(canvas: Canvas, left: int, top: int, width: int, paint: Paint | None) -> None:
    box = (left, top, left + width, top + _CELL)
    if paint is None:
        canvas.draw.rectangle(box, outline=shaded(PAPER, 0.85))
    else:
        canvas.draw.rectangle(box, paint.colour, INK)
        canvas.text((left + width / 2, top + _CELL / 2), str(paint.index), on=paint.colour)


def _in_two_columns(images: list[Image.Image]) -> Image.Image:
    """As near to square as can be, since a model is shown a long picture shrunk."""
    heights = [image.height for image in images]
    cut = min(range(1, len(images)), key=lambda at: max(sum(heights[:at]), sum(heights[at:])))
    return _side_by_side([_stacked(images[:cut]), _stacked(images[cut:])])


def _rows(images: list[Image.Image]) -> list[Image.Image]:
    each = max(1, _SHEET_WIDTH // images[0].width) if images else 1
    return [_side_by_side(images[i : i + each]) for i in range(0, len(images), each)]


def _side_by_side(images: list[Image.Image]) -> Image.Image:
    sheet = Canvas(sum(it.width for it in images), max(it.height for it in images)).image
    for index, image in enumerate(images):
        sheet.paste(image, (sum(it.width for it in images[:index]), 0))
    return sheet


def _stacked(images: list[Image.Image]) -> Image.Image:
    sheet = Canvas(max(it.width for it in images), sum(it.height for it in images)).image
    for index, image in enumerate(images):
        sheet.paste(image, (0, sum(it.height for it in images[:index])))
    return sheet
