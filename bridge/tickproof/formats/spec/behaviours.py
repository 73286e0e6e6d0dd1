"""What a build must do. Levers are its inputs, and lamps, cells or containers its outputs."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from typing import Annotated

import msgspec

from tickproof.formats.program import Typed
from tickproof.formats.spec.world import Count, Name, Pos, Ticks
from tickproof.formats.typed import Mistake, namespaced

Values = dict[Name, Annotated[int, msgspec.Meta(ge=0)]]
"""By name: 0 or 1 for a pin, and a number for a bus."""
Cycles = Annotated[int, msgspec.Meta(ge=1, le=20)]
Amount = Annotated[int, msgspec.Meta(ge=1, le=1728)]


class _Behaviour(Typed, tag_field="kind"):
    pass


class Row(Typed):
    """Inputs to set, and the outputs that must follow."""

    set: Values
    expect: Annotated[Values, msgspec.Meta(min_length=1)]
    hold: Ticks | None = None


Rows = Annotated[list[Row], msgspec.Meta(min_length=1, max_length=512)]


class Table(_Behaviour, tag="table"):
    """A truth table. Its rows are tried in any order, and an input that a row leaves out is off."""

    rows: Rows


class Script(_Behaviour, tag="script"):
    """Steps that are always tried in this order. An input that a step leaves out stays as it is."""

    steps: Rows


class Formulas(_Behaviour, tag="formulas"):
    """Each output as a formula of the inputs, and of any remembered state."""

    outputs: Annotated[dict[Name, str], msgspec.Meta(min_length=1)]
    state: dict[Name, int] = {}
    """What the build remembers, with its values at the start."""
    next: dict[Name, str] = {}
    """The state after an input has changed. With state, one lever is flipped at a time."""
    avoid: str = "0"
    """Inputs for which this is not 0 are never tried."""
    cases: Annotated[int, msgspec.Meta(ge=1, le=512)] = 32


class Clock(_Behaviour, tag="clock"):
    """While the input is on, the lamp lights once in each period. Otherwise it is dark."""

    period: Annotated[int, msgspec.Meta(ge=2, le=1000)]
    cycles: Cycles = 2


class Pulse(_Behaviour, tag="pulse"):
    """Switching the input on lights the lamp once, for exactly `length` ticks."""

    length: Ticks
    max_delay: Ticks = 40
    quiet: Ticks = 60
    cycles: Cycles = 3


class Delays(_Behaviour, tag="delays"):
    """Switching the input on lights the lamps in turn. Switching it off darkens them all."""

    after_first: Annotated[dict[Name, Count], msgspec.Meta(min_length=2)]
    """For each lamp, how many ticks after the first one it lights."""
    cycles: Cycles = 2

    def __post_init__(self) -> None:
        if min(self.after_first.values()):
            raise Mistake("no lamp is the first", "Give the first lamp the delay 0.")


class Door(_Behaviour, tag="door"):
    """The opening is empty while the input is off, and closed by blocks while it is on."""

    opening: Annotated[list[Pos], msgspec.Meta(min_length=1, max_length=256)]
    blocks: Annotated[list[str], msgspec.Meta(min_length=1, max_length=2048)]
    """What counts as closing a cell."""
    closed: list[Pos] = []
    """The cells that must be closed. Default: the whole opening."""
    cycles: Cycles = 3


class Delivery(Typed):
    """Items that must arrive in a container, or in a cart that stands in its cell."""

    item: str
    count: Amount
    to: Name
    up_to: Amount | None = None
    """If given, the seed chooses a number from `count` up to this."""
    set: Values = {}
    """The inputs that ask for it. They are switched off again afterwards."""
    source: Name | None = None
    """The container into which the judge first puts the items, if it does.

    With `set`, they must then wait for a whole timeout until they are asked for.
    """

    def __post_init__(self) -> None:
        self.item = namespaced(self.item)


class Items(_Behaviour, tag="items"):
    """Each delivery arrives whole within the timeout, and nothing else reaches a destination."""

    containers: dict[Name, Pos]
    deliveries: Annotated[list[Delivery], msgspec.Meta(min_length=1, max_length=64)]
    rounds: Cycles = 1
    returns: bool = False
    """Whether a delivery must leave again once its inputs are off, as a cart that goes home."""
    may_bring: Count = 0
    """How many of each wanted item a build may hold from the start, as a sorter's filters do."""


Behaviour = Table | Script | Formulas | Clock | Pulse | Delays | Door | Items
