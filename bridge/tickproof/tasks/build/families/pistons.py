"""Piston doors: a low one, bolts that travel two cells, and one of three by three."""

from itertools import product

from tickproof.formats.spec import Pos
from tickproof.formats.spec.behaviours import Door
from tickproof.formats.spec.build import BuildTask
from tickproof.formats.spec.world import Box
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.families import Drawn
from tickproof.tasks.build.families.kit.site import Site, View, capped

_MATERIALS = ("iron_block", "gold_block", "quartz_block", "bricks", "oak_planks", "lapis_block")
_BOLT_TICKS = 23
_LARGE_DOOR_TICKS = 48


def draw(level: int, dice: Draw) -> Drawn:
    """Return a door. The seed chooses its material, its size or lever, and how it lies."""
    material = _MATERIALS[dice.below(len(_MATERIALS))]
    return (_low_door, _bolts, _large_door)[level - 1](material, dice)


def _low_door(material: str, dice: Draw) -> Drawn:
    width, site = 1 + dice.below(4), Site()
    _rows(site, material, width, 2)
    site.dust((width, y, y % 2) for y in range(-1, 5))
    site.put((dice.below(width), -1, 2), "!L")
    return _doorway(site, material, width, 2, dice)


def _large_door(material: str, dice: Draw) -> Drawn:
    """The middle row takes a double extender, and a second block that is fed in before it.

    Each flip of the lever pulses the front piston, moves the feeder, and pulses it again. Opening
    also extends the rear piston between those two, so that the front one reaches the centre.
    """
    site = Site()
    _rows(site, material, 3, 3)
    site.put((dice.below(3), -1, 2), "!L")
    # The stairs to the top row, which pass the piston on the right.
    site.block("stone", (4, 1, 1))
    site.dust([(3, -1, 1), (3, 0, 2), (4, 1, 2), (4, 2, 1), (3, 3, 1), (2, 4, 1), (1, 4, 1)])
    site.block("sticky_piston[facing=west]", (4, 1, 0))
    site.block("sticky_piston[facing=east]", (-3, 1, 0), (-2, 1, 0))
    site.block(material, (3, 1, 0), (-1, 1, 0), (-1, 2, 0))
    # The feeder. The observers under its dust pulse the front piston where it has been pushed to.
    site.block("sticky_piston[facing=down]", (-1, 3, 0))
    site.block("observer[facing=up]", (-1, 3, 1), (-1, 2, 1))
    site.block("stone", (-1, 1, 1))
    site.put((0, 4, 1), "4<")
    site.dust([(-1, 4, 1), (-1, 4, 0), (-1, -1, 1)])
    # The comparator is on only while the lever's going off passes from its side to its rear.
    timing = """
        +  +  +  2> .
        +  .  .  .  .
        #  c> #  #  .
        4^ +  .  .  .
        +  #  4< +  +
    """
    site.layer(timing, (-5, 0, -2))
    site.block("observer[facing=north]", (-2, 0, -1))
    site.block("observer[facing=south]", (-2, 0, 1))
    return capped(_doorway(site, material, 3, 3, dice), _LARGE_DOOR_TICKS)


def _bolts(material: str, dice: Draw) -> Drawn:
    heights = sorted([0, *dice.shuffled([2, 4, 6])[: 1 + dice.below(2)]])
    site = Site()
    # The rear piston follows the lever late, and the observer then fetches the block.
    extender = """
        +  +  1> .
        +  .  .  .
        #  p> p> .
        3^ .  .  1^
        +  +  +  +
    """
    for y in heights:
        site.layer(extender, (-4, y, -2))
        site.block("observer[facing=north]", (-2, y, -1))
        site.block(material, (-1, y, 0))
    site.dust((-1, y, 2 + y % 2) for y in range(heights[-1] + 1))
    site.put((-3, 0, 3), "!L")
    view = _view((-8, -3, -4), (1, 9, 5), dice)
    (_, bottom, back), (_, top, front) = view.low, view.high
    free = [view.box((0, bottom, a), (1, top, b)) for a, b in ((back, -1), (1, front))]
    free += [view.box((0, y, 0), (1, y, 0)) for y in range(bottom, top + 1) if y not in heights]
    opening, ends = [(x, y, 0) for x in (0, 1) for y in heights], [(1, y, 0) for y in heights]
    door = Door([*map(view.pos, opening)], [material], [*map(view.pos, ends)])
    goal = (
        f"Build {len(heights)} bolts. While L is on, each holds a block of {material} two cells "
        "out, at the plot's edge. While it is off, both cells are empty."
    )
    return capped(_task(site, view, door, free, goal), _BOLT_TICKS, door.opening)


def _rows(site: Site, material: str, width: int, height: int) -> None:
    """The pistons that close the bottom row and the top row, with their dust."""
    for x in range(width):
        site.block(material, (x, -1, 0), (x, height, 0))
        site.block("sticky_piston[facing=up]", (x, -2, 0))
        site.block("sticky_piston[facing=down]", (x, height + 1, 0))
        site.block("stone", (x, -2, 1))
        site.dust([(x, -1, 1), (x, height + 2, 0)])


def _doorway(site: Site, material: str, width: int, height: int, dice: Draw) -> Drawn:
    view = _view((-7, -5, -4), (width + 5, height + 4, 4), dice)
    sides = (view.low[2], -1), (1, view.high[2])
    walkway = [view.box((0, 0, a), (width - 1, height - 1, b)) for a, b in sides]
    opening = [view.pos((x, y, 0)) for x, y in product(range(width), range(height))]
    goal = (
        f"Build a door {width} wide and {height} high. While L is on, every cell of the opening "
        f"holds {material}. While it is off, the opening is empty."
    )
    return _task(site, view, Door(sorted(opening), [material]), walkway, goal)


def _view(low: Pos, high: Pos, dice: Draw) -> View:
    x, y, z = (side - dice.below(3) for side in low)
    return View((x, y, z), high, *(bool(dice.below(2)) for _ in range(3)))


def _task(site: Site, view: View, door: Door, free: list[Box], goal: str) -> Drawn:
    return Drawn(BuildTask(view.size, door, {"L": None}, goal=goal, keep_air=free), site.seen(view))
