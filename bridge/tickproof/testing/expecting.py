"""What a test expects of a pin, a bus or a block, and why it was not so."""

from dataclasses import dataclass
from typing import Any, Self

from tickproof.client import Client, Refused
from tickproof.client.causes import Start, explain_cell
from tickproof.errors import BadInput, TickproofError
from tickproof.formats.expectations import Failure, Signal
from tickproof.formats.spec import Box, Pos
from tickproof.testing.cells import BlockState, states_showing
from tickproof.testing.pins import Pins, bits_of


class ExpectationFailed(TickproofError, AssertionError):
    """A machine did not do what a test expected of it.

    Attributes:
        failures: For each pin or bus that was wrong, its `tick`, `place`, `pos`, `expected`,
            `actual` and `cause`, and the `seq` of its last change.
    """

    def __init__(self, failures: list[Failure], fix: str = "") -> None:
        super().__init__("\n".join(map(str, failures)), fix=fix, code="expectation_failed")
        self.failures = failures


@dataclass(frozen=True)
class Expectation:
    """A signal's expected value, and for each of its cells the states that show it."""

    signal: Signal
    value: int | str
    states: dict[Pos, list[str]]

    @classmethod
    def of(cls, signal: Signal, value: Any, blocks: dict[Pos, BlockState], pins: Pins) -> Self:
        """Expect a number, or of a single block part of a state."""
        if isinstance(value, str) and len(signal.cells) == 1:
            return cls(signal, value, {signal.cells[0]: [value]})
        bits = zip(signal.cells, bits_of(value, signal), strict=True)
        require_bits(signal, blocks, pins)
        return cls(signal, int(value), {pos: states_showing(it, blocks[pos]) for pos, it in bits})

    def conditions(self) -> list[dict[str, Any]]:
        """Return the conditions for a timeline's wait."""
        return [{"pos": pos, "is": states} for pos, states in self.states.items()]

    def failure(
        self, client: Client, pins: Pins, found: dict[Pos, BlockState], start: Start, time: int
    ) -> Failure | None:
        """Describe what is wrong, given the cells that a wait gave up on at this game time."""
        cells = self.signal.cells
        wrong = [
            pos
            for pos in cells
            if pos in found and not any(map(found[pos].matches, self.states[pos]))
        ]
        if not wrong:
            return None
        pos = wrong[0]
        actual = found[pos].removeprefix("minecraft:")
        is_same_block = all(self.states[it][0].startswith(found[it].id + "[") for it in wrong)
        if isinstance(self.value, int) and is_same_block:
            actual = str(self.value ^ sum(1 << cells.index(it) for it in wrong))
        cause, seq = _explained(client, pos, start)
        place, name = self._place(pos, pins), self.signal.name
        return Failure(
            time - start.time, time, name, place, pos, str(self.value), actual, cause, seq
        )

    def _place(self, pos: Pos, pins: Pins) -> str:
        name, where = self.signal.name, pins.words(pos)
        if len(self.signal.cells) > 1:
            return f"{name}, wrong in bit {self.signal.cells.index(pos)} at {where}"
        return f"the block at {where}" if where.startswith(name) else f"{name} at {where}"


def require_bits(signal: Signal, blocks: dict[Pos, BlockState], pins: Pins) -> None:
    """Refuse a signal with a block that is neither on nor off, such as stone or air."""
    for pos in signal.cells:
        if not states_showing(1, blocks[pos]):
            raise BadInput(
                f"The pin {signal.name} at {pins.words(pos)} is {blocks[pos]}, which shows no bit.",
                fix="Check its position. For such a block, expect a state or read it with `block`.",
            )


def _explained(client: Client, pos: Pos, start: Start) -> tuple[str, int | None]:
    state = client.call("state").value
    regions = state["watch"]["regions"] if state["watch"] and state["audit"] == "on" else []
    if not any(it["blocks"] and Box(it["corner"], it["opposite"]).holds(pos) for it in regions):
        return "The cause is not known, since the audit does not watch this block.", None
    try:
        return explain_cell(client, pos, start)
    except Refused as refusal:
        return f"The cause is not known. {refusal.message}", None
