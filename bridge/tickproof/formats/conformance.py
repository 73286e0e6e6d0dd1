"""Conformance cases: a manifest of builds and actions, each with a trace of what the game did.

Traces are in the format of Nucleation's recorder. Keys that replaying does not need are ignored.
"""

import gzip
import io
import zlib
from pathlib import Path
from typing import Annotated, ClassVar, Literal

import msgspec

from tickproof.errors import BadInput
from tickproof.formats import typed

VERSION = 1
MAX_TICKS = 100_000
_MAX_TRACE_BYTES = 256 << 20
_GZIP_MAGIC = b"\x1f\x8b"

Cell = tuple[int, int, int]
Point = tuple[float, float, float]
Ticks = Annotated[int, msgspec.Meta(ge=0, le=MAX_TICKS)]


class Action(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A right-click on a cell, or a block written to one, just before a tick."""

    tick: Ticks
    use: Cell | None = None
    set: Cell | None = None
    state: str | None = None

    def __post_init__(self) -> None:
        if (self.use is None) == (self.set is None) or (self.set is None) != (self.state is None):
            raise typed.Mistake("this is not an action", "Give either `use`, or `set` and `state`.")


class Case(msgspec.Struct, omit_defaults=True):
    """A build and what is done to it. Positions count from the structure's corner."""

    name: str
    structure: str
    trace: str
    placement: Literal["in-world", "quiet", "paste"]
    origin: Cell
    """Where the corner stood in the world. The order of dust's updates depends on it."""
    ticks: Annotated[int, msgspec.Meta(ge=1, le=MAX_TICKS)]
    actions: list[Action]
    entities: bool
    """Whether entities are compared."""
    tolerance: Annotated[float, msgspec.Meta(ge=0)]
    warmup: Ticks = 0
    first_id: Annotated[int, msgspec.Meta(ge=1)] = 1
    """The game's own id for the first entity. The physics of items depends on it."""
    group: str = ""

    def __post_init__(self) -> None:
        if late := [action.tick for action in self.actions if action.tick >= self.ticks]:
            raise typed.Mistake(
                f"the action at tick {late[0]} would never run",
                f"Ticks count from 0 to {self.ticks - 1}.",
            )


class CaseManifest(msgspec.Struct):
    """The cases. Their files' paths are relative to the manifest's folder."""

    VERSION: ClassVar = VERSION

    cases: list[Case]


class _Change(msgspec.Struct, tag_field="kind", rename={"before": "from", "after": "to"}):
    pass


class BlockChanged(_Change, tag="block_changed"):
    """A cell ended a tick in another state."""

    pos: Cell
    before: str
    after: str


class InventoryChanged(_Change, tag="inventory_changed"):
    """A slot of a container block changed. It reads `3x minecraft:stone`, or is empty."""

    pos: Cell
    slot: int
    before: str
    after: str


class EntityMoved(_Change, tag="entity_moved"):
    """An entity moved, or came into the compared box."""

    id: int
    entity_type: str
    pos: Point
    velocity: Point


class EntityRemoved(_Change, tag="entity_removed"):
    """An entity is gone, or has left the compared box."""

    id: int


Change = BlockChanged | InventoryChanged | EntityMoved | EntityRemoved


class Tick(msgspec.Struct):
    """The net changes of one tick, and of the actions before it."""

    tick: int
    events: list[Change]


class Recording(msgspec.Struct, kw_only=True):
    """A trace file. Nothing changed in a tick that it leaves out."""

    format_version: int
    mc_version: str = ""
    engine: str = ""
    """The engine that Tickproof recorded it on."""
    ticks: list[Tick]

    def __post_init__(self) -> None:
        if self.format_version != VERSION:
            raise typed.Mistake(
                f"version {self.format_version} is unknown",
                f"This Tickproof reads version {VERSION}.",
            )

    def encode(self) -> bytes:
        """The gzipped file."""
        return gzip.compress(msgspec.json.encode(self), mtime=0)


def read_recording(path: Path) -> Recording:
    """Read a trace file, gzipped or not."""
    data = typed.read_bytes(path)
    if data.startswith(_GZIP_MAGIC):
        data = _unzip(data, path)
    try:
        return msgspec.json.decode(data, type=Recording)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return typed.parse(data, Recording, path)  # slower, but it explains what is wrong


def _unzip(data: bytes, path: Path) -> bytes:
    try:
        unzipped = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_MAX_TRACE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise BadInput(f"{path} is damaged: {error}.", fix="Copy or record it again.") from error
    if len(unzipped) > _MAX_TRACE_BYTES:
        raise BadInput(
            f"{path} unpacks to more than {_MAX_TRACE_BYTES >> 20} MiB.", fix="Record fewer ticks."
        )
    return unzipped
