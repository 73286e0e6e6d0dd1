"""Random small circuits, grown outwards from their inputs so that signals meet."""

import random
from dataclasses import dataclass

from tests.support.plot import CORNER, at

SIZE = 6
ORIGIN = at(CORNER, 5, 1, 5)
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
BACK = {"north": "south", "east": "west", "south": "north", "west": "east"}
GAPS = (0, 0, 0, 1, 1, 2, 3, 5, 9, 40)
ITEMS = '{Items:[{Slot:0b,id:"minecraft:stone",count:2}]}'


@dataclass
class Circuit:
    blocks: list
    """As `place` takes them."""
    clicks: list
    """Pairs of a tick and the position of an input, in order."""


def random_circuit(seed):
    dice = random.Random(seed)
    cells = [(x, z) for x in range(SIZE) for z in range(SIZE)]
    inputs = dice.sample(cells, dice.randint(2, 4))
    kinds = ["lever[face=floor]"] * 5 + ["stone_button[face=floor]"]
    parts = {cell: dice.choice(kinds) for cell in inputs}
    for start in inputs * 3:
        _grow(dice, parts, start, cells)

    blocks = [{"pos": _pos(cell, -1), "state": "stone"} for cell in cells]
    for cell, state in parts.items():
        filled = state.startswith(("hopper", "dropper")) and dice.random() < 0.7
        blocks.append({"pos": _pos(cell), "state": state} | ({"nbt": ITEMS} if filled else {}))
        if state.startswith("hopper"):
            # Dropped items fly at random, so none may get back into the circuit.
            blocks.append({"pos": _pos(cell, 1), "state": "glass"})

    clicks, tick, used = [], 0, inputs[0]
    for _ in range(dice.randint(2, 6)):
        tick += dice.choice(GAPS)
        used = used if dice.random() < 0.4 else dice.choice(inputs)
        clicks.append((tick, _pos(used)))
    return Circuit(blocks, clicks)


def _pos(cell, dy=0):
    return at(ORIGIN, cell[0], dy, cell[1])


def _grow(dice, parts, cell, cells):
    heading, behind = dice.choice(list(STEPS)), parts[cell]
    for _ in range(dice.randint(2, 6)):
        cell = (cell[0] + STEPS[heading][0], cell[1] + STEPS[heading][1])
        if cell in parts or cell not in cells:
            return
        behind = parts[cell] = _part(dice, heading, behind)
        if behind in {"redstone_wire", "stone"} and dice.random() < 0.4:
            heading = dice.choice(list(STEPS))


def _part(dice, heading, behind):
    back = BACK[heading]
    if behind in {"stone", "redstone_lamp"} and dice.random() < 0.6:
        return f"redstone_wall_torch[facing={heading}]"
    if behind.startswith(("hopper", "dropper")):
        return dice.choice([f"hopper[facing={heading}]", "barrel", f"comparator[facing={back}]"])
    if "piston" in behind:
        return dice.choice(["redstone_block", "stone", f"observer[facing={back}]"])
    weights = {
        "redstone_wire": 7,
        "stone": 4,
        f"repeater[facing={back},delay={dice.randint(1, 4)}]": 4,
        f"comparator[facing={back},mode={dice.choice(['compare', 'subtract'])}]": 3,
        f"observer[facing={back}]": 2,
        "redstone_lamp": 3,
        f"{dice.choice(['piston', 'sticky_piston'])}[facing={dice.choice([heading, 'up'])}]": 3,
        f"hopper[facing={heading}]": 2,
        f"dropper[facing={heading}]": 1,
    }
    return dice.choices(list(weights), list(weights.values()))[0]
