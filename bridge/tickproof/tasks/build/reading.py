"""Reading a user's build from JSON or from a structure file, and finding its pins."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tickproof.errors import BadInput
from tickproof.formats import typed
from tickproof.formats.block_states import AIR, block_id
from tickproof.formats.build import Build, BuiltBlock, BuiltTick
from tickproof.formats.spec import Pos
from tickproof.formats.spec.build import BuildTask
from tickproof.structures.report import Report
from tickproof.tasks.build.taking import built_entity

if TYPE_CHECKING:
    from tickproof.nbt import Structure

_PIN_BLOCKS = {"inputs": "minecraft:lever", "outputs": "minecraft:redstone_lamp"}


@dataclass(frozen=True)
class ReadBuild:
    """A build, and how it differs from its file."""

    build: Build
    report: Report = field(default_factory=Report)


def read_build(path: Path, task: BuildTask, given: Mapping[str, Pos] | None = None) -> ReadBuild:
    """Read a build. A structure's lowest corner is the plot's.

    A pin is where the task fixes it, else where `given` or the JSON says, else beside the sign
    with its name, else at the only lever or lamp that is left. Any other stays unnamed.

    Args:
        path: A .json file, or a structure file of any format.
        task: Says which pins there are.
        given: Positions of pins in the plot, by name.

    Raises:
        BadInput: The file cannot be read, or it or `given` has a pin that the task lacks.
    """
    given = given or {}
    _require_known("pin", given, [*task.inputs, *task.outputs])
    if path.suffix.lower() == ".json":
        read, signed = ReadBuild(typed.read(path, Build)), dict[tuple[str, str], Pos]()
        _require_known("input", read.build.inputs, list(task.inputs))
        _require_known("output", read.build.outputs, list(task.outputs))
    else:
        read, signed = _from_structure(path, task.origin)
    pins = {sort: dict(_pins(sort, task, read.build, given, signed)) for sort in _PIN_BLOCKS}
    return ReadBuild(replace(read.build, **pins), read.report)


def _require_known(what: str, named: Mapping[str, Pos], known: list[str]) -> None:
    for name in named:
        if name not in known:
            fix = f"Its {what}s are: {', '.join(known) or 'none'}."
            raise BadInput(f"The task has no {what} `{name}`.", fix=fix)


def _pins(
    sort: str,
    task: BuildTask,
    build: Build,
    given: Mapping[str, Pos],
    signed: Mapping[tuple[str, str], Pos],
) -> Iterator[tuple[str, Pos]]:
    block, named = _PIN_BLOCKS[sort], {**getattr(build, sort), **given}
    declared: dict[str, Pos | None] = getattr(task, sort)
    found = {
        name: fixed or named.get(name) or signed.get((block, name.casefold()))
        for name, fixed in declared.items()
    }
    unnamed = [name for name, pos in found.items() if pos is None]
    free = {it.pos for it in build.blocks if block_id(it.state) == block} - {*found.values()}
    if len(unnamed) == len(free) == 1:
        found[unnamed[0]] = free.pop()
    return ((name, pos) for name, pos in found.items() if pos)


def _from_structure(path: Path, origin: Pos) -> tuple[ReadBuild, dict[tuple[str, str], Pos]]:
    """The build, and each lever or lamp that has a sign of its own, by its block and the text."""
    from tickproof.fixtures.pins import find_pins
    from tickproof.structures.reading import read_structure
    from tickproof.structures.support import assess

    structure = read_structure(path)
    blocks = {"lever": _PIN_BLOCKS["inputs"], "lamp": _PIN_BLOCKS["outputs"]}
    signed = {
        (blocks[pin.kind], pin.name.casefold()): pin.pos
        for pin in find_pins(structure.blocks)
        if pin.kind in blocks and pin.label == pin.name
    }
    return ReadBuild(_as_build(structure), assess(structure, origin, "minecraft:overworld")), signed


def _as_build(structure: "Structure") -> Build:
    from tickproof import nbt
    from tickproof.structures.placed import PlacedStructure

    placed = PlacedStructure.of(structure, (0, 0, 0))
    blocks = [
        BuiltBlock(tuple(it["pos"]), it["state"], it.get("nbt"))
        for it in placed.blocks
        if it["state"] not in AIR
    ]
    entities = [
        built_entity(str(it.nbt.get("id")), it.pos, nbt.canonical_snbt(it.nbt))
        for it in structure.entities
    ]
    ticks = [BuiltTick(**it | {"pos": tuple(it["pos"])}) for it in placed.ticks]
    return Build(blocks, entities=entities, placement="silent", ticks=ticks)
