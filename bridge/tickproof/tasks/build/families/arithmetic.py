"""Arithmetic: sums of small numbers, and then a 4-bit unit with four operations."""

from collections.abc import Sequence

from tickproof.formats.formula import evaluate
from tickproof.formats.spec.behaviours import Formulas
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.families import Drawn
from tickproof.tasks.build.families.kit import pla
from tickproof.tasks.build.families.kit.layout import Layout
from tickproof.tasks.build.families.kit.tasks import capped, pins, task_for

_BINARY = "Numbers are binary, and pin 0 is the lowest bit."
_BITS = 4
_SLICE_HEIGHT = 6

# Each formula holds for whole numbers and for one bit, where C is the carry or borrow into it.
_SUMS = ("A + B + C", "A - B - C", "B - A - C")
_BITWISE = ("A & B", "A | B", "A ^ B", "~(A & B)", "~(A | B)", "~(A ^ B)", "A & ~B", "~A | B")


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
    operations = dice.shuffled(dice.shuffled(_SUMS)[:2] + dice.shuffled(_BITWISE)[:2])
    carries = [dice.below(2) for _ in operations]
    spelt = [
        it.replace("C", "1") if carry else it.removesuffix(" + C").removesuffix(" - C")
        for it, carry in zip(operations, carries, strict=True)
    ]
    chosen = "".join(f"({it}) if S == {code} else " for code, it in enumerate(spelt[:-1]))
    behaviour = Formulas({"Q": f"({chosen}({spelt[-1]})) % 16"}, cases=128)
    goal = (
        "Four levers spell A, four spell B, and two spell S. On the four lamps of Q, show the "
        f"lowest four bits of: {'; '.join(f'{it} for S = {n}' for n, it in enumerate(spelt))}. "
        f"The signs & | ^ ~ are and, or, xor and not, bit by bit. {_BINARY}"
    )
    layout, ticks = _slices(operations, carries)
    return capped(task_for(layout, goal, behaviour, "A", "B", "S", "Q"), layout, ticks)


def _slices(operations: Sequence[str], carries: Sequence[int]) -> tuple[Layout, int]:
    """One array for each bit, with the lowest on top so that its carry drops into the next."""
    layout, ticks = Layout(), pla.LAMP_TICKS
    for bit in range(_BITS):
        y, last = -_SLICE_HEIGHT * bit, bit == _BITS - 1
        table = [_slice_row(operations, carries, bit, number) for number in range(32)]
        ticks += pla.add_table(layout, table, [1] if last else [1, 9], y)
        layout.put((4, y + 3, 0), f"!A{bit}")
        layout.put((6, y + 3, 0), f"!B{bit}")
        layout.put((1, y - 1, 1), f"*Q{bit}")
        if not last:
            layout.put((9, y - 1, 1), "1^")
            for below, cell in ((1, "#"), (3, "#"), (2, "+")):
                layout.put((9, y - below, 0), cell)
    # S climbs to every slice in a tower of torches.
    heights = range(3 - _SLICE_HEIGHT * (_BITS - 1), 3, 2)
    for x, name in zip((0, 2), pins("S", 2), strict=True):
        layout.put((x, heights[0] - 1, -1), f"!{name}", "face=ceiling")
        layout.put((x, heights[0], -1), "#")
        for number, y in enumerate(heights):
            layout.put((x, y + 1, -1), "i", f"lit={'false' if number % 2 else 'true'}")
            layout.put((x, y + 2, -1), "#")
    return layout, ticks + 2 * len(heights)


def _slice_row(operations: Sequence[str], carries: Sequence[int], bit: int, number: int) -> int:
    """A slice's result and carry, for the inputs S0, S1, A, B and C."""
    # Three torches lie between two slices, so every second slice sees S inverted.
    code = (number if (_BITS - bit) % 2 else ~number) & 3
    carry = number >> 4 if bit else carries[code]
    value = evaluate(operations[code], {"A": number >> 2 & 1, "B": number >> 3 & 1, "C": carry}, {})
    return value & (3 if operations[code] in _SUMS and bit < _BITS - 1 else 1)
