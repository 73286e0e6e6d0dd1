"""Sets pins as a player would: by clicking the levers that differ."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from tickproof.client import Client
from tickproof.errors import BadInput
from tickproof.formats.expectations import Signal
from tickproof.formats.spec import Pos
from tickproof.testing.cells import BlockState, bit_of, read_cells
from tickproof.testing.pins import Pins, bits_of

_STAND_IN = "TickproofPins"
_LONGEST_LABEL = 256


def clicks_for(
    client: Client, pins: Pins, values: Sequence[tuple[Signal, object]]
) -> list[dict[str, Any]]:
    """Return the steps of a timeline that gives inputs these values, with no tick in between.

    Raises:
        BadInput: A value does not fit, or a pin is no lever or button.
    """
    wanted: dict[Pos, int] = {}
    for signal, value in values:
        for pos, bit in zip(signal.cells, bits_of(value, signal), strict=True):
            if wanted.setdefault(pos, bit) != bit:
                problem = f"The pin at {pins.words(pos)} is to be both on and off."
                raise BadInput(problem, fix="Set either the bus or its pins.")
    found = read_cells(client, list(wanted))
    for signal, _ in values:
        for pos in signal.cells:
            _require_settable(f"{signal.name} at {pins.words(pos)}", found[pos], wanted[pos])
    differing = [pos for pos, bit in wanted.items() if bit_of(found[pos]) != bit]
    label = "setting " + ", ".join(f"{signal.name}={value}" for signal, value in values)
    steps = _steps(differing, client.call("state").value) if differing else []
    return [{"op": op, "args": args, "label": label[:_LONGEST_LABEL]} for op, args in steps]


def _require_settable(place: str, block: BlockState, bit: int) -> None:
    if block.id.endswith("_button"):
        if bit_of(block) > bit:
            raise BadInput(f"The button {place} is pressed.", fix="Step until it springs back.")
    elif block.id != "minecraft:lever":
        fix = "Only levers and buttons can be set. Click any other block with `use`."
        raise BadInput(f"The pin {place} is {block.id}.", fix=fix)


def _steps(cells: list[Pos], state: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Click each cell. Where no operator can, a stand-in goes there, and leaves afterwards."""
    dimension = state["watch"]["dimension"] if state["watch"] else "minecraft:overworld"
    operators = [it for it in state["operators"] if it["dimension"] == dimension]
    stood_in = False
    for pos in cells:
        centre = [at + 0.5 for at in pos]
        near = (it["name"] for it in operators if math.dist(it["eye"], centre) <= it["reach"])
        name = next(near, _STAND_IN)
        if name == _STAND_IN:
            stood_in = True
            yield "operator.spawn", {"name": name, "pos": centre}
        yield "use", {"pos": pos, "operator": name}
    if stood_in:
        yield "operator.remove", {"operator": _STAND_IN}
