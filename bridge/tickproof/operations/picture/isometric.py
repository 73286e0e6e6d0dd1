"""The isometric view of a scene, from above its south-east corner."""

from PIL import Image

from tickproof.formats.game_data import CUBE
from tickproof.operations.picture.canvas import PAPER, BlockGrid, Canvas, Cell, Paint, Point, shaded
from tickproof.operations.picture.facing import arrowhead, facing

_LARGEST = 720
_MARGIN = 70
_COS_30 = 0.866
_LEGIBLE = 18
_ARROWS_FROM = 12
_FLAT = 0.4
"""A block lower than this has room for marks only on its top."""
_GRID = shaded(PAPER, 0.82)


def isometric(scene: BlockGrid) -> Image.Image:
    """Draw the blocks inside a grid whose edges give the coordinates."""
    view = _View(scene)
    view.grid()
    solid = {cell for cell, index in scene.cells.items() if scene.paints[index].bounds == CUBE}
    for cell in sorted(scene.cells, key=sum):
        x, y, z = cell
        if not {(x + 1, y, z), (x, y + 1, z), (x, y, z + 1)} <= solid:
            view.block(cell, scene.paints[scene.cells[cell]])
    return view.canvas.image


class _View:
    def __init__(self, scene: BlockGrid) -> None:
        self._xs, self._ys, self._zs = scene.spans
        ground = len(self._xs) + len(self._zs)
        width, height = ground * _COS_30, ground / 2 + len(self._ys)
        self._scale = min(48, _LARGEST / max(width, height))
        self.canvas = Canvas(*(side * self._scale + 2 * _MARGIN for side in (width, height)))

    def grid(self) -> None:
        """Rule the floor and the two far walls, and number their edges."""
        xs, ys, zs = self._xs, self._ys, self._zs
        every = max(1, round(24 / self._scale + 0.3))
        for x in (*xs[::every], xs.stop):
            self._rule((x, ys.stop, zs.start), (x, ys.start, zs.start), (x, ys.start, zs.stop))
        for y in (*ys[::every], ys.stop):
            self._rule((xs.start, y, zs.stop), (xs.start, y, zs.start), (xs.stop, y, zs.start))
        for z in (*zs[::every], zs.stop):
            self._rule((xs.start, ys.stop, z), (xs.start, ys.start, z), (xs.stop, ys.start, z))
        for x in xs[::every]:
            self._label((x + 0.5, ys.start, zs.stop), f"x {x}", -6, 10)
        for y in ys[::every]:
            self._label((xs.start, y + 0.5, zs.stop), f"y {y}", -6, 0)
        for z in zs[::every]:
            self._label((xs.stop, ys.start, z + 0.5), f"z {z}", 6, 10)
        self.canvas.text(
            (12, 16), "From the south-east; x runs east, z south", anchor="lm", size=14
        )

    def block(self, cell: Cell, paint: Paint) -> None:
        """Draw the top, south and east faces."""
        x0, y0, z0, x1, y1, z1 = (a + b for a, b in zip(cell * 2, paint.bounds, strict=True))
        faces = {
            1.0: [(x0, y1, z0), (x1, y1, z0), (x1, y1, z1), (x0, y1, z1)],
            0.85: [(x0, y1, z1), (x1, y1, z1), (x1, y0, z1), (x0, y0, z1)],
            0.68: [(x1, y1, z0), (x1, y1, z1), (x1, y0, z1), (x1, y0, z0)],
        }
        edge = shaded(paint.colour, 0.4) if self._scale > 5 else None
        for light, corners in faces.items():
            points = [self._project(*corner) for corner in corners]
            self.canvas.draw.polygon(points, shaded(paint.colour, light), edge)
        if self._scale >= _LEGIBLE:
            is_flat = y1 - y0 < _FLAT
            middle = ((x0 + x1) / 2, *((y1, (z0 + z1) / 2) if is_flat else ((y0 + y1) / 2, z1)))
            self.canvas.text(self._project(*middle), str(paint.index), on=shaded(paint.colour, 0.9))
        if self._scale >= _ARROWS_FROM and (step := facing(paint.state)):
            # It goes on each face that it lies along, since a neighbour often hides one.
            x, y, z = (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2
            for axis, centre in enumerate([(x1, y, z), (x, y1, z), (x, y, z1)]):
                if not step[axis] and (axis == 1 or step[1] or y1 - y0 >= _FLAT):
                    self._arrow(centre, step)

    def _arrow(self, middle: tuple[float, float, float], step: Cell) -> None:
        def along(distance: float) -> Point:
            return self._project(*(a + b * distance for a, b in zip(middle, step, strict=True)))

        arrowhead(self.canvas, along(0.16), along(0.52), width=self._scale / 6)

    def _project(self, x: float, y: float, z: float) -> Point:
        east, south = x - self._xs.start, z - self._zs.start
        across = (east - south + len(self._zs)) * _COS_30
        down = (east + south) / 2 + self._ys.stop - y
        return _MARGIN + across * self._scale, _MARGIN + down * self._scale

    def _rule(self, *corners: tuple[float, float, float]) -> None:
        self.canvas.draw.line([self._project(*corner) for corner in corners], _GRID)

    def _label(self, at: tuple[float, float, float], text: str, right: int, down: int) -> None:
        across, along = self._project(*at)
        self.canvas.text((across + right, along + down), text, anchor="lm" if right > 0 else "rm")
