"""A fixture's spec: a machine and its task, declared from generic kinds.

Each union below is tagged by `kind`. A new kind is a new struct in its union.
"""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Literal

import msgspec

from tickproof.formats.program import Typed
from tickproof.formats.typed import Mistake, namespaced, suggest

Pos = tuple[int, int, int]
Point = tuple[float, float, float]
Sha256 = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{64}$")]
Name = Annotated[str, msgspec.Meta(pattern="^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$")]
Ticks = Annotated[int, msgspec.Meta(ge=1, le=100_000)]
Count = Annotated[int, msgspec.Meta(ge=0, le=100_000)]
Slots = Annotated[int, msgspec.Meta(ge=0, le=127)]


class Kind(Typed, tag_field="kind"):
    """A member of a union."""


class Box(Typed):
    """Blocks from one corner to the opposite one, both included."""

    corner: Pos
    opposite: Pos

    def holds(self, point: Iterable[float]) -> bool:
        """Whether a block position or a point lies inside."""
        axes = zip(point, self.corner, self.opposite, strict=True)
        return all(min(a, b) <= at < max(a, b) + 1 for at, a, b in axes)


class Structure(Typed):
    """A structure in the game's SNBT form, in the fixture's folder."""

    file: str
    sha256: Sha256
    origin: Pos
    placement: Literal["silent", "quiet", "paste"] = "silent"


class Archive(Typed):
    """A whole world as a pinned ZIP."""

    url: str
    sha256: Sha256
    root: str = ""
    """The folder inside the ZIP that holds level.dat."""
    mirrors: list[str] = []


class World(Typed):
    """Where the machine comes from. With both sources, the structure is the default."""

    load: Box
    """Kept loaded, so that entities tick there with no player near."""
    structure: Structure | None = None
    archive: Archive | None = None
    dimension: str = "minecraft:overworld"
    commands: list[str] = []
    """Run once, when a lab comes up."""

    def __post_init__(self) -> None:
        self.dimension = namespaced(self.dimension)
        if self.structure is None and self.archive is None:
            raise Mistake("the world has no source", "Give it a structure, an archive or both.")


class Operator(Typed):
    """Who presses the inputs."""

    name: str
    pos: Point
    yaw: float = 0
    pitch: float = 0
    reach: float = 5
    uuid: str | None = None


class Region(Box):
    """A box that the audit watches."""

    name: Name
    blocks: bool = True


class Input(Typed):
    """A block that may be used. Using it is what counts as operating the machine."""

    name: Name
    pos: Pos


class Carts(Kind, tag="carts"):
    """The program's carts are added at one point, in its tick order."""

    type: str
    pos: Point
    slots: Slots

    def __post_init__(self) -> None:
        self.type = namespaced(self.type)


class Container(Kind, tag="container"):
    """The program's `containers[name]` fills the container block at `pos`."""

    name: Name
    pos: Pos
    slots: Slots


class Block(Kind, tag="block"):
    """The program's `blocks[name]` sets the block at `pos` to one of `states`."""

    name: Name
    pos: Pos
    states: Annotated[list[str], msgspec.Meta(min_length=1)]

    def __post_init__(self) -> None:
        self.states = [namespaced(state) for state in self.states]


Loader = Carts | Container | Block


class Ready(Typed):
    """What holds when a run begins. The machine is also at rest, and as its structure has it."""

    settle_ticks: Ticks = 1
    """Run after the program is loaded."""
    rest_ticks: Ticks = 200
    """How long a used machine may take to come to rest."""
    resets: list[Pos] = []
    """Blocks that use changes, and that init puts back. Any other difference is a dirty machine."""
    carts_in: Name | None = None
    """The region in which every cart stands still."""
    faces: Name | None = None
    """The input that the operator looks at."""


class Stacks(Typed):
    """Random contents."""

    items: Annotated[list[str], msgspec.Meta(min_length=1)]
    stacks: tuple[Count, Count]
    """The fewest and the most stacks."""

    def __post_init__(self) -> None:
        self.items = [namespaced(item) for item in self.items]


class Special(Typed):
    """An item with components."""

    id: str
    components: dict[str, Any] | str


class RandomCarts(Kind, tag="carts"):
    """Carts with random contents."""

    count: tuple[Count, Count]
    """The fewest and the most carts."""
    contents: Stacks
    empty: Count = 0
    """How many hold nothing."""
    twins: Count = 0
    """How many are copies of another."""
    specials: list[Special] = []
    """Every challenge holds one of these."""
    shuffle: bool = False
    """Make the tick order differ from the program's order."""

    def __post_init__(self) -> None:
        if not self.empty + self.twins < self.count[0] <= self.count[1]:
            raise Mistake(
                "count leaves no room for a filled cart",
                "Give [fewest, most], above empty plus twins.",
            )


class RandomContainers(Kind, tag="containers"):
    """Random contents for the named containers."""

    names: list[Name]
    contents: Stacks


class RandomBlocks(Kind, tag="blocks"):
    """One of its allowed states for each named block."""

    names: list[Name]


Generator = RandomCarts | RandomContainers | RandomBlocks


class EntityOutput(Kind, tag="entity"):
    """Something that happens to a watched entity."""

    name: Name
    event: Literal["entity_entered", "entity_exit", "entity_removed"]
    type: str
    region: Name | None = None
    reason: str | None = None

    def __post_init__(self) -> None:
        self.type = namespaced(self.type)

    def matches(self, event: str, data: Mapping[str, Any]) -> bool:
        """Whether an audit event of this type and data is this output."""
        wanted = {"type": self.type, "region": self.region, "reason": self.reason}
        return event == self.event and all(
            value is None or data.get(key) == value for key, value in wanted.items()
        )


class BlockOutput(Kind, tag="block"):
    """A change to one block, or to what it holds."""

    name: Name
    event: Literal["block_change", "inventory_change"]
    pos: Pos
    to: str | None = None
    """The whole state that the block takes."""

    def __post_init__(self) -> None:
        self.to = self.to and namespaced(self.to)

    def matches(self, event: str, data: Mapping[str, Any]) -> bool:
        """Whether an audit event of this type and data is this output."""
        return (
            event == self.event
            and tuple(data.get("pos", ())) == self.pos
            and self.to in (None, data.get("to"))
        )


Output = EntityOutput | BlockOutput


class CartsOracle(Kind, tag="carts"):
    """The answer is `{"carts": [{"uuid", "items"}]}`, with each cart of the program once."""

    order: Name
    """The output whose first occurrence for each cart gives the order."""
    contents: Name
    """The output at which each cart's items are read."""


Oracle = CartsOracle


class PublicProgram(Typed):
    """A program that ships with the fixture, and what it is known to give."""

    name: Name
    file: str
    result: Any
    """For the carts oracle: the carts' indices in the order of output."""


class Press(Kind, tag="press"):
    """Use an input, then let ticks pass."""

    input: Name
    ticks: Ticks
    repeat: Count | Literal["per_cart"] = 1


class Wait(Kind, tag="wait"):
    """Let ticks pass."""

    ticks: Ticks


Move = Press | Wait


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
    world: World
    operator: Operator
    regions: Annotated[list[Region], msgspec.Meta(min_length=1)]
    inputs: list[Input]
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

    def __post_init__(self) -> None:
        self.entity_types = [namespaced(entity_type) for entity_type in self.entity_types]
        self._check_references()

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

    def _check_references(self) -> None:
        regions = [output.region for output in self.outputs if isinstance(output, EntityOutput)]
        _resolve(
            "region", [self.ready.carts_in, *regions], [region.name for region in self.regions]
        )
        pressed = [move.input for move in self.solution if isinstance(move, Press)]
        _resolve("input", [self.ready.faces, *pressed], [each.name for each in self.inputs])
        read = [self.oracle.order, self.oracle.contents] if self.oracle else []
        _resolve("output", read, [output.name for output in self.outputs])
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
    for name in declared:
        if declared.count(name) > 1:
            raise Mistake(f"the {what} `{name}` is declared twice", "Give each a name of its own.")
    for reference in used:
        if reference is not None and reference not in declared:
            raise Mistake(
                f"there is no {what} `{reference}`", suggest(reference, declared, "Declare it.")
            )
