"""Carts and items: a gated hopper line, a line with several ends, and a store of carts."""

from itertools import accumulate

from tickproof.formats.block_states import short
from tickproof.formats.build import BuiltBlock, BuiltEntity
from tickproof.formats.spec import Pos
from tickproof.formats.spec.behaviours import Delivery, Items
from tickproof.formats.spec.build import BuildTask
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.families import Drawn
from tickproof.tasks.build.families.kit.site import Site, View, capped

# No block drops these, so a build cannot make its own.
_GOODS = ("diamond", "emerald", "gold_ingot", "iron_ingot", "feather", "paper", "leather", "brick")
_LEVERS = "ABCDE"
_HOPPER_TICKS = 8
_MOST_ITEMS = 9

# Neither hoppers nor other carts: the cart itself must travel.
_STORE_PARTS = [
    *("rail", "powered_rail", "detector_rail", "activator_rail", "oak_fence_gate"),
    *("redstone_wire", "redstone_torch", "redstone_wall_torch", "redstone_block", "lever"),
    *("repeater", "comparator", "observer", "piston", "sticky_piston", "slime_block"),
    *("honey_block", "waxed_copper_bulb", "target", "stone", "stone_slab", "glass", "obsidian"),
]


def draw(level: int, dice: Draw) -> Drawn:
    """Return a task. The seed chooses the items, and where the barrels or the carts stand."""
    return (_gate, _router, _store)[level - 1](dice)


def _gate(dice: Draw) -> Drawn:
    goal = "Items are put into the barrel `in`. Move them to the barrel `A`, but only once A is on."
    return _hopper_line([3 + dice.below(6)], goal, dice)


def _router(dice: Draw) -> Drawn:
    ends = list(accumulate(2 + dice.below(2) for _ in range(3 + dice.below(2))))
    goal = (
        "Items are put into the barrel `in`, and must wait until a lever is on. Then move them "
        "all to the barrel that has that lever's name."
    )
    return capped(_hopper_line(ends, goal, dice), (ends[-1] + _MOST_ITEMS + 2) * _HOPPER_TICKS)


def _hopper_line(ends: list[int], goal: str, dice: Draw) -> Drawn:
    """A torch locks the first hopper until any lever is on, and one locks each branch."""
    site, barrels = Site(), {"in": (0, 3, 0)}
    site.block("hopper[facing=east]", *((x, 2, 0) for x in range(ends[-1] + 1)))
    site.dust([*((x, 2, 3) for x in range(ends[-1] + 1)), (0, 3, 2)])
    _lock(site, 0, 2, "east")
    for name, x in zip(_LEVERS, dice.shuffled(ends), strict=False):
        _lock(site, x, 1, "down")
        site.put((x, 2, 2), f"!{name}")
        barrels[name] = (x, 0, 0)
    site.block("barrel", *barrels.values())
    mirror_x, mirror_z, swap = (bool(dice.below(2)) for _ in range(3))
    view = View((-3, -2, -4 - dice.below(3)), (ends[-1] + 3, 7, 5), mirror_x, mirror_z, swap)
    levers = list(barrels)[1:]
    deliveries = [
        Delivery(item, 3, name, up_to=_MOST_ITEMS, set={name: 1}, source="in")
        for name in levers
        for item in dice.shuffled(_GOODS)[:2]
    ]
    task = BuildTask(
        size=view.size,
        behaviour=Items({name: view.pos(pos) for name, pos in barrels.items()}, deliveries),
        inputs=dict.fromkeys(levers),
        goal=goal,
        fixed=[BuiltBlock(view.pos(pos), "barrel") for pos in barrels.values()],
        timeout=240,
    )
    return Drawn(task, site.seen(view))


def _lock(site: Site, x: int, y: int, facing: str) -> None:
    site.block(f"hopper[facing={facing},enabled=false]", (x, y, 0))
    site.put((x, y, 1), "t^")
    site.put((x, y, 2), "#")


def _store(dice: Draw) -> Drawn:
    """Each cart waits in a siding of one line, which ends at the station.

    While any lever is on, every junction lets a cart pass towards the station. Afterwards a row
    of repeaters keeps only that cart's own junction turned, until it is home.
    """
    bays = list(accumulate([3, *dice.shuffled([2, 2, 2, 3, 3])[:4]]))
    depth, site = 8 + dice.below(2), Site()
    _main_line(site, bays, depth)
    # Mirroring x would swap what a junction does with and without power.
    low = (-3 - dice.below(3), -3, -4 - dice.below(3))
    view = View(low, (bays[-1] + 3, 7, depth + 4), False, bool(dice.below(2)), bool(dice.below(2)))
    carts, deliveries = [], []
    for name, x, item in zip(_LEVERS, dice.shuffled(bays), dice.shuffled(_GOODS), strict=False):
        _siding(site, x, depth, is_last=x == bays[-1])
        site.put((x, 3, depth), f"!{name}")
        count = 1 + dice.below(64)
        carts.append(_cart(view.pos((x, 1, depth)), item, count))
        deliveries.append(Delivery(item, count, "station", set={name: 1}))
    floors = [(0, 0, 0), *((x, 0, depth) for x in bays)]
    cargo = ", ".join(f"{name} for the {short(it.item)}" for it in deliveries for name in it.set)
    task = BuildTask(
        size=view.size,
        behaviour=Items({"station": view.pos((0, 1, 0))}, deliveries, rounds=2, returns=True),
        inputs=dict.fromkeys(_LEVERS),
        goal=(
            f"Build a store for the five chest carts. Each has a lever: {cargo}. While a lever "
            "is on, its cart stands at the station. When it goes off the cart leaves again, and "
            "any cart may be asked for next."
        ),
        fixed=[BuiltBlock(view.pos(pos), "stone") for pos in floors],
        entities=carts,
        allowed=_STORE_PARTS,
        timeout=120,
    )
    return capped(Drawn(task, site.seen(view)), _store_ticks(bays[-1] + depth))


def _store_ticks(distance: int) -> int:
    """A cart takes 2.5 ticks for a cell, and a little to start."""
    return distance * 5 // 2 + 2


def _main_line(site: Site, bays: list[int], depth: int) -> None:
    for x in range(bays[-1]):
        _rail(site, (x, 1, 0), "east_west", boosts=x + 1 in bays)
    # The station sends a cart back as soon as no lever is on.
    site.block("powered_rail[shape=east_west,powered=true]", (0, 1, 0))
    site.block("stone", (-1, 1, 0), (-1, 2, 0))
    site.put((0, 2, 0), "t>")
    # From the levers, over the station, to the junctions.
    site.dust((x, 3, depth + 1) for x in range(1, bays[-1] + 1))
    site.put((0, 3, depth + 1), "1<")
    site.dust((-1, 3, z) for z in range(-2, depth + 2))
    site.put((0, 3, -2), "1>")
    site.dust((x, 3, -2) for x in range(1, bays[-2] + 1))


def _siding(site: Site, x: int, depth: int, *, is_last: bool) -> None:
    _rail(site, (x, 1, 0), "south_west" if is_last else "south_east")
    for z in range(1, depth + 1):
        _rail(site, (x, 1, z), "north_south", boosts=z in {2, depth - 2})
    site.block("powered_rail[shape=north_south]", (x, 1, depth))
    site.block("stone", (x, 1, depth + 1), (x, 2, depth))
    if not is_last:
        site.block("stone", (x, 2, 0))
        site.put((x, 3, -1), "1v")
        site.put((x, 3, 0), "+")
        for z in range(1, depth):
            site.put((x, 3, z), "4^")


def _rail(site: Site, pos: Pos, shape: str, *, boosts: bool = False) -> None:
    x, y, z = pos
    site.block(
        f"powered_rail[shape={shape},powered=true]" if boosts else f"rail[shape={shape}]", pos
    )
    site.block("redstone_block" if boosts else "stone", (x, y - 1, z))


def _cart(pos: Pos, item: str, count: int) -> BuiltEntity:
    x, y, z = pos
    cargo = f'{{Items:[{{Slot:0b,id:"minecraft:{item}",count:{count}}}]}}'
    return BuiltEntity("chest_minecart", (x + 0.5, y + 0.0625, z + 0.5), cargo)
