"""Any truth table as a programmable logic array, six blocks high.

Inputs run along z on top. Rows run along x beneath them, and each is unpowered only while the
inputs match its term. Outputs run back along z at the bottom, lit by the torches of their rows.
Heights count from the rows' supports: outputs are at -1, rows at 1 and inputs at 3.
"""

from collections.abc import Mapping, Sequence
from itertools import product

from tickproof.tasks.build.families.kit.layout import Layout

Term = str
"""For each input, from the lowest bit up: `0`, `1`, or `-` for either."""

LAMP_TICKS = 4
"""A lamp goes dark so long after it loses power."""

_REACH = 12
"""How far power is left to run in dust before a repeater renews it."""


def terms_of(table: Sequence[int]) -> dict[Term, int]:
    """Return a few terms that make up a table, each with the output bits that it sets."""
    count = len(table).bit_length() - 1
    matches = {
        "".join(term): [
            number
            for number in range(len(table))
            if all(bit in {"-", str(number >> place & 1)} for place, bit in enumerate(term))
        ]
        for term in product("-10", repeat=count)
    }
    sets = dict.fromkeys(matches, -1)
    for term, numbers in matches.items():
        for number in numbers:
            sets[term] &= table[number]
    missing, chosen = list(table), {}
    while any(missing):
        best = max(
            sets, key=lambda it: sum((missing[n] & sets[it]).bit_count() for n in matches[it])
        )
        chosen[best] = sets[best]
        for number in matches[best]:
            missing[number] &= ~sets[best]
    # Taking the best term each time can end with more terms than the table has rows.
    single = {term: sets[term] for term in sets if "-" not in term and sets[term]}
    return min(chosen, single, key=len)


def add_input(layout: Layout, x: int, y: int, taps: Mapping[int, str]) -> int:
    """Lay an input from z = 0 over the rows, and return the most ticks that it takes.

    `taps` has this input's part of each row's term, by the row's z, which is even.
    """
    layout.put((x, y + 2, 0), "#")
    layout.put((x, y + 3, 0), "+")
    ticks, renewed = 2, 0
    for z in range(2, max((z for z in taps if taps[z] != "-"), default=0) + 1, 2):
        layout.put((x, y + 2, z), "#")
        layout.put((x, y + 3, z), "+")
        if taps.get(z) == "1":
            layout.put((x + 1, y + 2, z), "t>")
        if taps.get(z) == "0" or z - renewed > _REACH:
            # The lower repeater powers the block ahead of it, and so the row beneath that too.
            layout.put((x, y + (2 if taps.get(z) == "0" else 3), z - 1), "1v")
            ticks, renewed = ticks + 2, z
        else:
            layout.put((x, y + 3, z - 1), "+")
    return ticks


def add_table(layout: Layout, table: Sequence[int], outputs: Sequence[int], y: int = 0) -> int:
    """Lay an array, and return the most ticks that it takes.

    Args:
        layout: Where to lay it. Input n begins with dust at (2n, y + 3, 0).
        table: For each number that up to 7 inputs spell, the number that the outputs spell.
        outputs: An odd x below 14 for each output, which then points into (x, y - 1, 1).
        y: The height of the rows' supports.
    """
    terms = terms_of(table)
    rows = {2 * number: term for number, term in enumerate(terms, 1)}
    inputs = range(len(table).bit_length() - 1)
    for z, x in product(rows, range(max(2 * len(inputs) - 1, *outputs) + 1)):
        layout.put((x, y, z), "#")
        layout.put((x, y + 1, z), "+")
    ticks = max(add_input(layout, 2 * n, y, {z: rows[z][n] for z in rows}) for n in inputs)
    end = max(rows, default=2) + 1
    for bit, x in enumerate(outputs):
        for z in range(2, end + 1):
            layout.put((x, y - 1, z), "+" if z % (_REACH + 2) else "1^")
        for z, term in rows.items():
            if terms[term] >> bit & 1:
                layout.put((x, y, z + 1), "tv")
    return ticks + 2 + 2 * (end // (_REACH + 2))


def lookup(table: Sequence[int], levers: Sequence[str], lamps: Sequence[str]) -> tuple[Layout, int]:
    """Return an array from levers to lamps, lowest bits first, and the most ticks that it takes."""
    layout, outputs = Layout(), range(1, 2 * len(lamps), 2)
    ticks = add_table(layout, table, outputs)
    for number, name in enumerate(levers):
        layout.put((2 * number, 3, 0), f"!{name}")
    for x, name in zip(outputs, lamps, strict=True):
        layout.put((x, -1, 1), f"*{name}")
    return layout, ticks + LAMP_TICKS
