"""Arithmetic: sums of small numbers, and then a 4-bit unit with four operations."""

from tickproof.formats.formula import evaluate
from tickproof.formats.spec.behaviours import Formulas
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.families import Drawn
from tickproof.tasks.build.families.kit import pla
from tickproof.tasks.build.families.kit.layout import Layout
from tickproof.tasks.build.families.kit.tasks import capped, entry, pins, task_for

_BINARY = "Numbers are binary, and pin 0 is the lowest bit."
_BITS = 4

# The unit's control lines: the x at which each leaves the decoder, and its bit in an operation.
_LINES = (1, 5, 11, 13)
_INVERT, _EXCLUSIVE, _ALL_CARRIES, _FIRST_CARRY = 1, 2, 4, 8
_SUMS = {
    "{a} + {b}": _EXCLUSIVE,
    "{a} + {b} + 1": _EXCLUSIVE | _FIRST_CARRY,
    "{a} - {b}": _EXCLUSIVE | _INVERT | _FIRST_CARRY,
    "{a} - {b} - 1": _EXCLUSIVE | _INVERT,
}
_BITWISE = {
    "{a} ^ {b}": _ALL_CARRIES | _EXCLUSIVE | _INVERT,
    "~({a} ^ {b})": _ALL_CARRIES | _EXCLUSIVE,
    "~({a} | {b})": _ALL_CARRIES,
    "~{a} & {b}": _ALL_CARRIES | _INVERT,
}

# One bit, as three xor gates from left to right. The first may invert b. The second adds a, or acts
# as an or gate. The third adds the carry. The new carry gathers along the top and the right side.
_SLICE = """
    .  .    .  !{a} +  +  1> +  c> +  +  +  +  +  1> +
    .  !{b} .  .    +  c> +  1> +  .  .  .  .  .  .  +
    +  +    .  .    +  c> +  .  +  1> +  +  1> +  c> +  +
    +  c>   +  1>   +  +  1> c> +  .  +  c> +  1> +  .  #
    +  c>   +  .    .  .  .  1^ .  .  +  c> +  .  .  .  =
    +  +    1< +    .  .  .  +  .  .  +  +  1< +  +  +  +
    .  .    .  .    .  .  .  .  .  .  .  .  .  1^
    .  .    .  .    .  .  .  .  .  .  .  .  .  +
"""
# The carry's stairs and the control lines' ladders, which lead up to the next slice.
_STEPS = ((14, -4), (14, -3), (2, -2), (4, -2), (10, 0))
_FROM_DECODER = """
    +  .  .  .  +  .  .  .  .  .  .  .  +
    +  .  .  .  +  .  .  .  .  .  .  .  +
    1^ .  .  .  1^ .  .  .  .  .  1^ .  1^
"""
_SLICES_TICKS = 48
"""The most ticks from the decoder to the lamps."""


def draw(level: int, dice: Draw) -> Drawn:
    """Return a task of this level."""
    return (_scaled, _weighted_sum, _unit)[level - 1](dice)


def _scaled(dice: Draw) -> Drawn:
    formula = f"({1 + 2 * dice.below(4)} * A + {1 + dice.below(7)}) % 8"
    table = [evaluate(formula, {"A": number}, {}) for number in range(4)]
    layout, _ticks = pla.lookup(table, pins("A", 2), pins("Q", 3))
    goal = f"Two levers spell A. Show {formula} on the three lamps of Q. {_BINARY}"
    return task_for(layout, goal, Formulas({"Q": formula}, cases=12), "A", "Q")


def _weighted_sum(dice: Draw) -> Drawn:
    a, b = (1 + 2 * dice.below(4) for _ in "AB")
    formula = f"({a} * A + {b} * B + {dice.below(16)}) % 16"
    table = [evaluate(formula, {"A": number & 3, "B": number >> 2}, {}) for number in range(16)]
    layout, ticks = pla.lookup(table, pins("A", 2) + pins("B", 2), pins("Q", 4))
    goal = f"Two levers spell A, and two spell B. Show {formula} on the four lamps of Q. {_BINARY}"
    return capped(task_for(layout, goal, Formulas({"Q": formula}), "A", "B", "Q"), layout, ticks)


def _unit(dice: Draw) -> Drawn:
    a, b = dice.shuffled("AB")
    drawn = dice.shuffled(dice.shuffled(list(_SUMS))[:2] + dice.shuffled(list(_BITWISE))[:2])
    operations = [operation.format(a=a, b=b) for operation in drawn]
    behaviour = Formulas({"Q": f"({entry(operations, 'S')}) % 16"}, cases=96)
    listed = "; ".join(f"{operation} for S = {code}" for code, operation in enumerate(operations))
    goal = (
        "Four levers spell A, four spell B, and two spell S. On the four lamps of Q, show the "
        f"lowest four bits of: {listed}. The signs & | ^ ~ are and, or, xor and not, bit by bit. "
        f"{_BINARY}"
    )
    layout = _slices(a, b)
    ticks = pla.add_table(layout, [(_SUMS | _BITWISE)[operation] for operation in drawn], _LINES)
    layout.layer("!S0 . !S1", (0, 3, 0)).layer(_FROM_DECODER, (1, -1, -1))
    return capped(
        task_for(layout, goal, behaviour, *"ABSQ"), layout, ticks + _SLICES_TICKS, tight=True
    )


def _slices(a: str, b: str) -> Layout:
    """The bits in a stack, from the lowest up, in front of where the decoder goes."""
    layout = Layout()
    for bit in range(_BITS):
        y = 2 * bit - 1
        layout.layer(_SLICE.format(a=f"{a}{bit}", b=f"{b}{bit}"), (-2, y, -7))
        layout.put((12, y - 1, -4), f"*Q{bit}")
        # Stone keeps the carry that arrives here from climbing the next stairs.
        layout.put((14, y - 1, -2), "#")
        for x, z in _STEPS if bit < _BITS - 1 else ():
            layout.put((x, y + 1, z), "+")
    return layout
