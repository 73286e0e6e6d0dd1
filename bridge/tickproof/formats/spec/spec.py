"""The whole of spec.json, and the check that its names refer to something."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

import msgspec

from tickproof.formats.evaluation import DEFAULT_KIND
from tickproof.formats.program import Typed
from tickproof.formats.spec import plot
from tickproof.formats.spec.build import BuildTask
from tickproof.formats.spec.variants import (
    Block,
    BlockOutput,
    Carts,
    CartsOracle,
    CombinationOracle,
    Container,
    ContainersOracle,
    EntityOutput,
    Generator,
    Loader,
    Move,
    Oracle,
    Output,
    Press,
    RandomBlocks,
    RandomContainers,
    Search,
)
from tickproof.formats.spec.world import (
    Box,
    Bus,
    Input,
    Name,
    Operator,
    OutputPin,
    Ready,
    Region,
    World,
)
from tickproof.formats.typed import Mistake, namespaced, suggest

_FROM_PLOT: Any = msgspec.UNSET
"""The default of a key that is required, unless it follows from a build task's plot."""


class PublicProgram(Typed):
    """A program that ships with the fixture, and what it is known to give."""

    name: Name
    file: str
    result: Any
    """The answer; for the carts oracle, the carts' indices in the order of output."""


class Logger(Typed):
    """The reference solution's probe. The answer is made from what it emits as `output`."""

    file: str
    missed: dict[str, str] = {}
    """Values for its constants with which it captures nothing, as a negative control."""
    late: dict[str, str] = {}
    """Values for its constants with which it writes each capture once the output is gone."""


class Spec(Typed):
    """The contents of spec.json."""

    VERSION: ClassVar = 1

    version: int
    name: Name
    description: str
    world: World = _FROM_PLOT
    operator: Operator = _FROM_PLOT
    regions: Annotated[list[Region], msgspec.Meta(min_length=1)] = _FROM_PLOT
    inputs: list[Input] = _FROM_PLOT
    entity_types: list[str] = []
    load: list[Loader] = []
    ready: Ready = msgspec.field(default_factory=Ready)
    challenge: list[Generator] = []
    outputs: list[Output] = []
    oracle: Oracle | None = None
    task: str | None = None
    """The file that holds the task's text."""
    programs: list[PublicProgram] = []
    solution: list[Move] = []
    logger: Logger | None = None
    credit: str = ""
    kind: Name = DEFAULT_KIND
    """The kind of task that an agent is set: a folder of `tickproof.tasks`."""
    output_pins: list[OutputPin] = []
    buses: list[Bus] = []
    build: BuildTask | str | None = None
    """For the kind `build`: the task, or the name of a bundled family to draw it from."""
    machine: str | None = None
    """A file with a build that passes that task. An agent is never given it."""

    def __post_init__(self) -> None:
        if (self.kind == "build") != (self.build is not None):
            fix = 'Give both `"kind": "build"` and `build`, or neither.'
            raise Mistake("`kind` and `build` do not fit", fix)
        self._fill_in_plot()
        self.entity_types = [namespaced(entity_type) for entity_type in self.entity_types]
        self._check_references()
        self._check_readings()
        self._check_buses()

    @property
    def carts(self) -> Carts | None:
        """How carts are loaded, if the machine has any."""
        return next((loader for loader in self.load if isinstance(loader, Carts)), None)

    @property
    def containers(self) -> dict[str, Container]:
        """The containers that a program may fill, by name."""
        return {loader.name: loader for loader in self.load if isinstance(loader, Container)}

    @property
    def blocks(self) -> dict[str, Block]:
        """The blocks that a program may set, by name."""
        return {loader.name: loader for loader in self.load if isinstance(loader, Block)}

    def input(self, name: str) -> Input:
        """The input of this name."""
        return next(candidate for candidate in self.inputs if candidate.name == name)

    def output(self, name: str) -> Output:
        """The output of this name."""
        return next(candidate for candidate in self.outputs if candidate.name == name)

    def block_output(self, name: str) -> BlockOutput:
        """The output of this name, which the spec has checked to be a block's."""
        return next(it for it in self._block_outputs() if it.name == name)

    def _fill_in_plot(self) -> None:
        for key in ("world", "operator", "regions", "inputs"):
            given = getattr(self, key) is not _FROM_PLOT
            if not given and self.build is None:
                raise Mistake(f"the key `{key}` is missing", "Add it.")
            if given and self.build is not None:
                raise Mistake(f"`{key}` follows from the plot of a build task", "Leave it out.")
        if self.build is not None:
            region = plot.region_of(self.build)
            self.world = World(Box(region.corner, region.opposite), empty=True)
            self.operator = plot.operator_at(region)
            self.regions, self.inputs = [region], []
            self.entity_types = [*plot.CARRIED]

    def _block_outputs(self) -> list[BlockOutput]:
        return [output for output in self.outputs if isinstance(output, BlockOutput)]

    def _check_buses(self) -> None:
        inputs, pins = ([it.name for it in listed] for listed in (self.inputs, self.output_pins))
        _resolve("input, output pin or bus", [], [*inputs, *pins, *(it.name for it in self.buses)])
        bits = [name for bus in self.buses for name in bus.pins]
        _resolve("input or output pin", bits, inputs + pins)
        input_names = set(inputs)
        for bus in self.buses:
            if len({name in input_names for name in bus.pins}) > 1:
                problem = f"the bus `{bus.name}` has both inputs and output pins"
                raise Mistake(problem, "Make two buses of it.")
            if len(set(bus.pins)) < len(bus.pins):
                raise Mistake(f"the bus `{bus.name}` has a pin twice", "List each pin once.")

    def _check_readings(self) -> None:
        """Check that the oracle and the searches name outputs of a sort that they can read."""
        states = [move.until for move in self.solution if isinstance(move, Search)]
        inventories: list[str] = []
        any_sort: list[str] = []
        match self.oracle:
            case CartsOracle(order, contents):
                any_sort = [order, contents]
            case ContainersOracle(inventories, sources):
                _resolve("loaded container", sources, list(self.containers))
            case CombinationOracle(output):
                states.append(output)
        blocks = self._block_outputs()
        _resolve("output", any_sort, [output.name for output in self.outputs])
        _resolve("block output with `to`", states, [it.name for it in blocks if it.to])
        filled = [it.name for it in blocks if it.event == "inventory_change"]
        _resolve("block output of `inventory_change`", inventories, filled)

    def _check_references(self) -> None:
        regions = [output.region for output in self.outputs if isinstance(output, EntityOutput)]
        _resolve(
            "region", [self.ready.carts_in, *regions], [region.name for region in self.regions]
        )
        pressed = [move.input for move in self.solution if isinstance(move, Press)]
        pressed += [name for it in self.solution if isinstance(it, Search) for name in it.inputs]
        _resolve("input", [self.ready.faces, *pressed], [each.name for each in self.inputs])
        _resolve("watched entity type", [self.carts.type] if self.carts else [], self.entity_types)
        for generator in self.challenge:
            if isinstance(generator, RandomBlocks):
                _resolve("loaded block", generator.names, list(self.blocks))
            elif isinstance(generator, RandomContainers):
                _resolve("loaded container", generator.names, list(self.containers))
            elif self.carts is None:
                raise Mistake(
                    "the challenge makes carts, but nothing loads them",
                    "Add the kind carts to load.",
                )


def _resolve(what: str, used: Iterable[str | None], declared: list[str]) -> None:
    counts = Counter(declared)
    for name in declared:
        if counts[name] > 1:
            raise Mistake(f"the {what} `{name}` is declared twice", "Give each a name of its own.")
    for reference in used:
        if reference is not None and reference not in counts:
            raise Mistake(
                f"there is no {what} `{reference}`", suggest(reference, declared, "Declare it.")
            )
