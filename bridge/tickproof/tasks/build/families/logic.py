"""Logic: a gate of three levers, and then truth tables with many outputs."""

from tickproof.formats.formula import evaluate
from tickproof.formats.spec.behaviours import Formulas, Row, Table
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.families import Drawn
from tickproof.tasks.build.families.kit import pla
from tickproof.tasks.build.families.kit.tasks import capped, pins, task_for

_GATES = {"and": "&", "or": "|", "xor": "^"}
_LEVERS_AND_LAMPS = {2: (3, 4), 3: (4, 7)}


def draw(level: int, dice: Draw) -> Drawn:
    """Return a task of this level."""
    return _gate(dice) if level == 1 else _table(dice, *_LEVERS_AND_LAMPS[level])


def _gate(dice: Draw) -> Drawn:
    a, b, c = (f"(not {name})" if dice.below(2) else name for name in dice.shuffled("ABC"))
    inner, outer, _ = dice.shuffled(list(_GATES))
    formula = f"({a} {_GATES[inner]} {b}) {_GATES[outer]} {c}"
    table = [evaluate(formula, {"A": n & 1, "B": n >> 1 & 1, "C": n >> 2}, {}) for n in range(8)]
    layout, _ticks = pla.lookup(table, ["A", "B", "C"], ["Q"])
    goal = (
        f"Light the lamp Q exactly while this is true: ({a} {inner} {b}) {outer} {c}. "
        "A lever is true while it is on."
    )
    return task_for(layout, goal, Formulas({"Q": formula}, cases=16))


def _table(dice: Draw, levers: int, lamps: int) -> Drawn:
    table = dice.shuffled(range(1, 1 << lamps))[: 1 << levers]
    layout, ticks = pla.lookup(table, pins("A", levers), pins("Q", lamps))
    goal = (
        f"{levers} levers spell the number A in binary, and {lamps} lamps spell Q. Pin 0 is the "
        f"lowest bit. For A from 0 up, Q must be {', '.join(map(str, table))}."
    )
    rows = [Row({"A": number}, {"Q": value}) for number, value in enumerate(table)]
    return capped(task_for(layout, goal, Table(rows), "A", "Q"), layout, ticks, tight=levers > 3)
