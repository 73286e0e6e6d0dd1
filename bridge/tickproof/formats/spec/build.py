"""A task in which the agent builds a machine: its plot, its pins, its limits and its behaviour."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from collections.abc import Iterable
from typing import Annotated

import msgspec

from tickproof.formats.build import Build, BuiltBlock, BuiltEntity
from tickproof.formats.formula import check_formula
from tickproof.formats.program import Typed
from tickproof.formats.spec import behaviours as does
from tickproof.formats.spec.world import Box, Count, Name, Pos, Ticks
from tickproof.formats.typed import Mistake, namespaced, suggest

Side = Annotated[int, msgspec.Meta(ge=1, le=80)]


class BuildTask(Typed):
    """Positions count from the plot's lowest corner."""

    size: tuple[Side, Side, Side]
    behaviour: does.Behaviour
    inputs: dict[Name, Pos | None] = {}
    """Levers. One with no position is named by the agent, wherever it likes."""
    outputs: dict[Name, Pos | None] = {}
    """Redstone lamps, likewise."""
    buses: dict[Name, list[Name]] = {}
    """Numbers made of pins, from the lowest bit up."""
    goal: str = ""
    """The task in a sentence, for the agent."""
    origin: Pos = (0, 100, 0)
    """Where the plot's corner is in the world."""
    fixed: list[BuiltBlock] = []
    """Blocks that the task supplies. The judge places its own, whatever the agent did to them."""
    entities: list[BuiltEntity] = []
    """Entities that the task supplies, likewise."""
    keep_air: list[Box] = []
    allowed: list[str] | None = None
    """The blocks and entities that a build may have. Default: what a survival player could use."""
    max_blocks: Count | None = None
    max_volume: Annotated[int, msgspec.Meta(ge=1)] | None = None
    max_ticks: Count | None = None
    timeout: Ticks = 100
    """How long the outputs may take to follow the inputs."""
    hold: Ticks = 20
    """How long they must then stay right."""
    tries: Count = 10
    """How often the agent may try its build against the public cases."""
    fixed_cases: bool = False
    """Take neither the order nor the timing from the seed, so that `ticks` can be compared."""
    faults: Annotated[int, msgspec.Meta(ge=0, le=16)] = 0
    """With any, this is a repair task: the seed breaks so many parts of a machine that works."""
    start: Build | None = None
    """What stands in the plot at first. For a repair task, it is the broken machine."""

    def __post_init__(self) -> None:
        self.allowed = self.allowed and [namespaced(name) for name in self.allowed]
        if twice := _repeated([*self.inputs, *self.outputs, *self.buses]):
            raise Mistake(f"`{twice}` is declared twice", "Give each pin and bus its own name.")
        for name, pins in self.buses.items():
            if not pins or not (set(pins) <= set(self.inputs) or set(pins) <= set(self.outputs)):
                fix = "List only declared inputs, or only declared outputs."
                raise Mistake(f"the bus `{name}` is not made of pins of one sort", fix)
        cells = filter(None, [*self.inputs.values(), *self.outputs.values()])
        if outside := [it for it in (*cells, *(b.pos for b in self.fixed)) if not self.holds(it)]:
            raise Mistake(f"{list(outside[0])} is outside the plot", "Count from its corner.")
        self._check_behaviour()

    def holds(self, pos: Iterable[float]) -> bool:
        """Whether a position lies in the plot."""
        return all(0 <= at < side for at, side in zip(pos, self.size, strict=True))

    def pins_of(self, name: str) -> list[str]:
        """Return a bus's pins from the lowest bit up, or a pin alone."""
        return self.buses.get(name, [name])

    def names_of(self, pins: Iterable[str]) -> list[str]:
        """Return the names of these pins and of their buses."""
        listed = list(pins)
        return [*listed, *(name for name, bus in self.buses.items() if bus[0] in listed)]

    def _check_behaviour(self) -> None:
        match self.behaviour:
            case does.Table(rows) | does.Script(rows):
                for row in rows:
                    self._check_values("input", row.set, self.inputs)
                    self._check_values("output", row.expect, self.outputs)
            case does.Formulas() as formulas:
                self._check_formulas(formulas)
            case does.Clock() | does.Pulse():
                self._require_pins(outputs=1)
            case does.Delays(lamps):
                self._require_pins(outputs=len(lamps))
                _resolve("output", lamps, list(self.outputs))
            case does.Door():
                self._require_pins(outputs=0)
            case does.Items(containers, deliveries):
                for each in deliveries:
                    self._check_values("input", each.set, self.inputs)
                    _resolve("container", filter(None, [each.to, each.source]), list(containers))

    def _check_formulas(self, formulas: does.Formulas) -> None:
        if not self.inputs:
            raise Mistake("the formulas have no input", "Declare at least one.")
        _resolve("output", formulas.outputs, self.names_of(self.outputs))
        _resolve("state", formulas.next, list(formulas.state))
        for text in (*formulas.outputs.values(), *formulas.next.values(), formulas.avoid):
            check_formula(text, [*self.names_of(self.inputs), *formulas.state])

    def _check_values(self, what: str, values: does.Values, pins: Iterable[str]) -> None:
        _resolve(what, values, self.names_of(pins))
        for name, value in values.items():
            if value >> (bits := len(self.pins_of(name))):
                raise Mistake(f"`{name}` cannot be {value}", f"Give 0 to {2**bits - 1}.")

    def _require_pins(self, *, outputs: int) -> None:
        if (len(self.inputs), len(self.outputs)) != (1, outputs):
            fix = f"Declare 1 input and {outputs} in `outputs`."
            raise Mistake("the pins do not fit the behaviour", fix)


def _repeated(names: list[str]) -> str | None:
    return next((name for name in names if names.count(name) > 1), None)


def _resolve(what: str, used: Iterable[str], declared: list[str]) -> None:
    for name in used:
        if name not in declared:
            raise Mistake(f"there is no {what} `{name}`", suggest(name, declared, "Declare it."))
