"""The world, operator and regions that follow from a build task's plot."""

from tickproof.formats.spec.build import BuildTask
from tickproof.formats.spec.world import Box, Operator, Pos, Region

MARGIN = 2
"""How far around the plot is watched. Nothing gets further without passing through there."""
CARRIED = [
    f"minecraft:{name}"
    for name in (
        *("minecart", "chest_minecart", "hopper_minecart", "furnace_minecart"),
        *("armor_stand", "item_frame", "glow_item_frame"),
    )
]
"""The entities that are followed in a plot, and taken from it along with its blocks."""

_REACH = 256
_UNDRAWN_SIZE = (32, 32, 32)
_UNDRAWN_ORIGIN = (0, 100, 0)


def plot_box(origin: Pos, size: Pos, margin: int = 0) -> Box:
    """Return a plot in the world, with so many more cells on each side."""
    x, y, z = (at - margin for at in origin)
    width, height, depth = (side + 2 * margin - 1 for side in size)
    return Box((x, y, z), (x + width, y + height, z + depth))


def watched_region(origin: Pos, size: Pos) -> Region:
    """Return a plot with its margin."""
    box = plot_box(origin, size, MARGIN)
    return Region(box.corner, box.opposite, "plot")


def region_of(task: BuildTask | str) -> Region:
    """Return what is watched for a task. A family has a roomy plot until its task is drawn."""
    if isinstance(task, str):
        return watched_region(_UNDRAWN_ORIGIN, _UNDRAWN_SIZE)
    return watched_region(task.origin, task.size)


def operator_at(region: Region) -> Operator:
    """Return an operator who stands clear of the plot, and reaches all of it."""
    return Operator("Builder", region.opposite, reach=_REACH)
