"""The methods that work a machine by its pins."""

from collections.abc import Coroutine, Mapping, Sequence
from typing import Any

from tickproof.api.base import BridgeBase, R, Result, awaitable
from tickproof.errors import BadInput
from tickproof.testing.cells import BlockState, read_cells
from tickproof.testing.pins import Pin, PinsLike
from tickproof.testing.positions import one_position

__tracebackhide__ = True  # pytest then shows a failure at the test's own line.


class _Naming(BridgeBase[R]):
    """These need no server, so they are never awaited."""

    def at(
        self,
        x: int | Sequence[int] | None = None,
        y: int | None = None,
        z: int | None = None,
        *more: int,
    ) -> tuple[int, int, int]:
        """Find a block of the fixture's structure in the world.

        Args:
            x, y, z, more: Its position from the structure's lowest corner, or that as a sequence.

        Returns:
            Its position in the world, which any method takes.

        Raises:
            BadInput: That is no position, or the lab's fixture has no structure.
        """
        pins = self._target.machine().pins
        if pins.origin is None:
            fix = "Start the lab with a structure file, or give the position in the world."
            raise BadInput("This lab has no structure to count from.", fix=fix)
        return pins.absolute(one_position((x, y, z, *more)))

    def name_pins(self, pins: PinsLike | None = None, /, **named: Pin | Sequence[Pin]) -> None:
        """Give names to pins and buses, for this bridge. They replace any that are spelt alike.

        Args:
            pins, named: For each name a pin, or a list of pins from the lowest bit up. A pin is a
                position that counts from the structure's lowest corner, or a name that it has.

        Returns:
            Nothing.

        Raises:
            BadInput: A position or a name is wrong.
        """
        self._target.machine().pins.define(_merged(pins, named))


class PinMethods(_Naming[Result]):
    """A name is matched whatever its case, and whatever `_` or `-` it has."""

    def set(self, values: Mapping[Any, int] | None = None, /, **named: int) -> Result:
        """Set inputs by clicking the levers that differ. No tick runs, and the world ends frozen.

        Args:
            values, named: The number for each pin or bus. A key of `values` may also be a position
                in the world. A button is pressed for 1.

        Returns:
            A dict with the positions that were `clicked`.

        Raises:
            BadInput: A name is unknown, a number does not fit, or a pin is no lever or button.
            Blocked: The engine lacks a rule that the machine needs.
        """
        return Result(self._target.machine().set(_merged(values, named)))

    def expect(
        self,
        values: Mapping[Any, int | str] | None = None,
        /,
        *,
        within: int = 0,
        hold: int = 1,
        **named: int | str,
    ) -> Result:
        """Run ticks until pins, buses and blocks all have these values. The world ends frozen.

        Args:
            values, named: The number for each pin or bus, or for one block part of a state, such
                as `repeater[locked=true]`. A key of `values` may also be a position in the world.
            within: The most ticks until they must begin to hold. With 0 they must hold at once.
            hold: On how many ticks in a row they must hold.

        Returns:
            A dict with `reached`, the ticks until they began to hold, and all `ticks` that ran.

        Raises:
            ExpectationFailed: They did not. It says when, where and why.
            BadInput: A name is unknown, or a number does not fit.
            Blocked: The engine lacks a rule that the machine needs.
        """
        return Result(self._target.machine().expect(_merged(values, named), within, hold))

    def read(
        self, x: int | Pin | None = None, y: int | None = None, z: int | None = None, *more: int
    ) -> int:
        """Read a pin or a bus.

        Args:
            x, y, z, more: Its name, or a block's position as three numbers or one sequence.

        Returns:
            The number that it shows. For a single pin that is 0 or 1.

        Raises:
            BadInput: The name is unknown, or the block is neither on nor off.
        """
        is_name = isinstance(x, str) and y is None
        return self._target.machine().read(str(x) if is_name else one_position((x, y, z, *more)))

    def block(
        self, x: int | Pin | None = None, y: int | None = None, z: int | None = None, *more: int
    ) -> BlockState:
        """Read one block.

        Args:
            x, y, z, more: Its position as three numbers or one sequence, or a pin's name.

        Returns:
            Its state: a string that also has `id`, `properties` and `matches`.

        Raises:
            BadInput: That is no position, or the name is unknown.
            Refused: Its chunk is not loaded.
        """
        pos = one_position((x, y, z, *more), self._target.locate)
        return read_cells(self._target.client(), [pos])[pos]


class AsyncPinMethods(_Naming[Coroutine[Any, Any, Result]]):
    """The same methods, to be awaited."""

    set = awaitable(PinMethods.set)
    expect = awaitable(PinMethods.expect)
    read = awaitable(PinMethods.read)
    block = awaitable(PinMethods.block)


def _merged(values: Mapping[Any, Any] | None, named: Mapping[str, Any]) -> dict[Any, Any]:
    if not isinstance(values, Mapping | None):
        fix = 'Give each pin with its value, as in `a=1` or `{"lever-1": 1}`.'
        raise BadInput(f"{values!r} does not map pins to values.", fix=fix)
    return {**(values or {}), **named}
