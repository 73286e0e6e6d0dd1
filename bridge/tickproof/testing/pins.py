"""The names of a machine's pins and buses, from its fixture's spec or from a test."""

import re
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

from tickproof.errors import BadInput
from tickproof.formats.expectations import Signal
from tickproof.formats.spec import BlockOutput, Pos, Spec
from tickproof.testing.positions import WorldPos, block_position, is_sequence

Pin = str | Sequence[int]
"""The name of a pin or bus, or a block's position."""
PinsLike = Mapping[str, Pin | Sequence[Pin]]
"""For each new name, one pin, or several from the lowest bit up."""

_MOST_LISTED = 40


class Pins:
    """Finds the cells that a name stands for.

    Attributes:
        origin: The lowest corner of the fixture's structure. None if the lab has no structure.
    """

    def __init__(self, spec: Spec | None) -> None:
        self.origin = spec.world.structure.origin if spec and spec.world.structure else None
        self._signals = _declared(spec) if spec else {}

    def absolute(self, pos: Pos) -> WorldPos:
        """Turn a position that counts from the structure's corner into the world's."""
        return WorldPos(*(at + by for at, by in zip(pos, self.origin or (0, 0, 0), strict=True)))

    def words(self, pos: Pos) -> str:
        """Spell a world position for a message, and as the structure counts it if that differs."""
        text = "{} {} {}".format(*pos)
        if self.origin is None or not any(self.origin):
            return text
        inside = (at - by for at, by in zip(pos, self.origin, strict=True))
        return "{} ({} {} {} in the structure)".format(text, *inside)

    def define(self, pins: PinsLike) -> None:
        """Add names. Their positions count from the structure's corner."""
        if not isinstance(pins, Mapping) or not all(isinstance(name, str) for name in pins):
            fix = 'Write {"a": (0, 1, 0), "sum": [(4, 1, 0), (4, 1, 2)]}.'
            raise BadInput(f"{pins!r} does not map names to pins.", fix=fix)
        added = {name: Signal(name, self._cells(name, given)) for name, given in pins.items()}
        replaced = set(map(_folded, added))
        kept = {name: it for name, it in self._signals.items() if _folded(name) not in replaced}
        self._signals = added | kept

    def find(self, pin: Pin) -> Signal:
        """Return the pin or bus of a name, or a pin for the block at a world position."""
        if not isinstance(pin, str):
            pos = block_position(pin)
            return Signal("{} {} {}".format(*pos), [pos])
        if pin in self._signals:
            return self._signals[pin]
        alike = [name for name in self._signals if _folded(name) == _folded(pin)]
        if len(alike) == 1:
            return self._signals[alike[0]]
        if alike:
            raise BadInput(f"`{pin}` may mean {' or '.join(alike)}.", fix="Spell it exactly.")
        raise BadInput(f"There is no pin or bus `{pin}`.", fix=self._listing(), code="not_found")

    def locate(self, pin: Pin) -> Pos:
        """Return the world position of a single pin."""
        signal = self.find(pin)
        if len(signal.cells) > 1:
            bits = ", ".join(self._name_at(pos) for pos in signal.cells)
            raise BadInput(f"`{pin}` is a bus, not one block.", fix=f"Name one of: {bits}.")
        return signal.cells[0]

    def _cells(self, name: str, given: Any) -> list[Pos]:
        is_bus = is_sequence(given) and all(isinstance(it, str) or is_sequence(it) for it in given)
        cells: list[Pos] = []
        for pin in given if is_bus else [given]:
            is_relative = not isinstance(pin, str | WorldPos)
            cells += [self.absolute(block_position(pin))] if is_relative else self.find(pin).cells
        if not cells or len(set(cells)) < len(cells):
            problem = "a pin twice" if cells else "no pins"
            raise BadInput(f"The bus `{name}` has {problem}.", fix="List each of its pins once.")
        return cells

    def _name_at(self, pos: Pos) -> str:
        return next((it.name for it in self._signals.values() if it.cells == [pos]), str(pos))

    def _listing(self) -> str:
        buses = [it for it in self._signals.values() if len(it.cells) > 1]
        in_buses = {pos for bus in buses for pos in bus.cells}
        names = [f"{bus.name} ({len(bus.cells)} bits)" for bus in buses]
        names += [name for name, it in self._signals.items() if it.cells[0] not in in_buses]
        if len(names) > _MOST_LISTED:
            names[_MOST_LISTED:] = [f"and {len(names) - _MOST_LISTED} more"]
        there = f"The machine has: {', '.join(names)}." if names else "The machine has none."
        return f"{there} To name your own, use `pins=` or `name_pins`."


def bits_of(value: object, signal: Signal) -> list[int]:
    """Split a number into one bit for each of a signal's cells, or refuse it if it does not fit."""
    width = len(signal.cells)
    if not isinstance(value, Integral) or not 0 <= int(value) < 1 << width:
        size = "1 bit" if width == 1 else f"{width} bits"
        raise BadInput(
            f"{signal.name} has {size}, so it cannot be {value!r}.",
            fix=f"Give a whole number from 0 to {(1 << width) - 1}.",
            code="bad_argument",
        )
    return [int(value) >> place & 1 for place in range(width)]


def _declared(spec: Spec) -> dict[str, Signal]:
    blocks = (it for it in spec.outputs if isinstance(it, BlockOutput))
    pins = {it.name: Signal(it.name, [it.pos]) for it in blocks}
    pins |= {it.name: Signal(it.name, [it.pos]) for it in spec.output_pins}
    pins |= {it.name: Signal(it.name, [it.pos], "input") for it in spec.inputs}
    return pins | {
        bus.name: Signal(bus.name, [pins[it].cells[0] for it in bus.pins], pins[bus.pins[0]].role)
        for bus in spec.buses
    }


def _folded(name: str) -> str:
    """A keyword cannot hold `-` or be `in`, and a sign's capitals are easily forgotten."""
    return re.sub(r"[\s_.-]", "", name).casefold()
