"""Memory: a latch, a counter that steps through drawn numbers, and an addressable store."""

from collections.abc import Sequence
from itertools import product

from tickproof.formats.spec.behaviours import Formulas
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.families import Drawn
from tickproof.tasks.build.families.kit import pla
from tickproof.tasks.build.families.kit.layout import Layout
from tickproof.tasks.build.families.kit.tasks import capped, entry, pins, task_for

_WORDS, _BITS = 4, 3
_WORD_DEPTH, _BIT_WIDTH = 6, 5
_COUNTER_TICKS = 6
_STORE_TICKS = 16
"""The most ticks from a decoded address to the lamps."""


def draw(level: int, dice: Draw) -> Drawn:
    """Return a task of this level."""
    return (_latch, _sequence, _store)[level - 1](dice)


def _latch(dice: Draw) -> Drawn:
    data, gate = dice.shuffled("AB")
    opens_on, inverted = dice.below(2), dice.below(2)
    layout = Layout().layer(f"!{data} 1> {'# t> *Q' if inverted else '*Q'} \n . 1^")
    layout.layer(f"t^ \n # 1< !{gate}" if opens_on else f"!{gate}", (1, 0, 2))
    goal = (
        f"Remember one bit, which starts as 0. While the lever {gate} is "
        f"{'on' if opens_on else 'off'}, the bit follows the lever {data} (on is 1). Otherwise it "
        f"stays as it is. Light the lamp Q exactly while the bit is {1 - inverted}."
    )
    follows = {"bit": f"{data} if {gate} == {opens_on} else bit"}
    return task_for(
        layout, goal, Formulas({"Q": f"bit ^ {inverted}"}, {"bit": 0}, follows, cases=48)
    )


def _sequence(dice: Draw) -> Drawn:
    numbers = dice.shuffled(range(8))
    # A chain of bulbs counts downwards.
    layout, ticks = pla.lookup([numbers[-count] for count in range(8)], [], pins("Q", 3))
    layout.layer("!T O c> O c> O \n . cv . cv . cv", (-1, 3, -2))
    goal = (
        f"Three lamps spell Q in binary, with Q0 as the lowest bit. Q starts at {numbers[0]}. Each "
        f"time that the lever T is switched on, Q moves on: {', '.join(map(str, numbers[1:]))}, "
        f"then {numbers[0]} again, and so on. Switching T off changes nothing."
    )
    shown = {"Q": entry(numbers, "step")}
    behaviour = Formulas(shown, {"step": 0}, {"step": "(step + rose(T)) % 8"}, cases=36)
    return capped(task_for(layout, goal, behaviour, "Q"), layout, ticks + _COUNTER_TICKS)


def _store(dice: Draw) -> Drawn:
    first, shown = dice.shuffled(range(1 << _BITS))[:_WORDS], dice.shuffled(range(_WORDS))
    words = pins("word", _WORDS)
    behaviour = Formulas(
        {"Q": entry([words[address] for address in shown], "A")},
        dict(zip(words, first, strict=True)),
        {word: f"D if W and A == {address} else {word}" for address, word in enumerate(words)},
        cases=200,
    )
    goal = (
        f"Remember four words of three bits. Words 0 to 3 start as {', '.join(map(str, first))}. "
        "Two levers spell the address A, and three spell D. While the lever W is on, word A "
        "follows D. The other words stay as they are. Three lamps spell Q, which always shows a "
        f"word: for A from 0 to 3, word {', '.join(map(str, shown))}. Numbers are binary, and "
        "pin 0 is the lowest bit. One lever is flipped at a time."
    )
    layout = Layout()
    _add_cells(layout, first)
    ticks = _add_decoder(layout, shown) + _STORE_TICKS
    return capped(task_for(layout, goal, behaviour, "A", "D", "Q"), layout, ticks, tight=True)


def _add_cells(layout: Layout, first: Sequence[int]) -> None:
    """For each bit, a line from D and a line to Q, joined by a locked repeater for each word."""
    last = _WORDS * _WORD_DEPTH - 2
    for bit in range(_BITS):
        x = bit * _BIT_WIDTH
        layout.layer(f". . . *Q{bit} \n . . . + \n !D{bit} . . +", (x, -1, 1))
        for z in range(4, last + 1):
            layout.layer("1v . . 1^" if z == 13 else "+ . . +", (x, -1, z))
        for address, word in enumerate(first):
            z = 4 + address * _WORD_DEPTH
            layout.layer(". 1v \n . c>", (x + 1, -1, z - 1))
            held = "true" if word >> bit & 1 else "false"
            layout.put((x + 1, -1, z), "1>", "locked=true", f"powered={held}")
            layout.put((x + 1, -1, z + 1), "1^", "powered=true")


def _add_decoder(layout: Layout, shown: Sequence[int]) -> int:
    """Two rows over each word: one silences its comparators, and one locks its repeaters."""
    rows: dict[int, pla.Term] = {}
    for address in range(_WORDS):
        z = 4 + address * _WORD_DEPTH
        rows[z - 2] = f"-{shown.index(address):02b}"[::-1]
        rows[z + 2] = f"1{address:02b}"[::-1]
    for z, x in product(rows, range(_BITS * _BIT_WIDTH)):
        # A row dips to power the block behind each of its repeaters.
        y = -1 if x % _BIT_WIDTH == (2 if rows[z].endswith("-") else 1) else 0
        layout.put((x, y, z), "#")
        layout.put((x, y + 1, z), "+")
    ticks = 0
    for number, name in enumerate(("A0", "A1", "W")):
        x = 3 + number * _BIT_WIDTH
        ticks = max(ticks, pla.add_input(layout, x, 0, {z: rows[z][number] for z in rows}))
        layout.put((x, 3, 0), f"!{name}")
    return ticks
