"""Reading a user's build from JSON or from a structure file, and finding its pins."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from tickproof.errors import BadInput
from tickproof.formats import typed
from tickproof.formats.block_states import AIR, block_id
from tickproof.formats.build import Build, BuiltBlock, BuiltTick
from tickproof.formats.spec import Pos
from tickproof.formats.spec.behaviours import Formulas, Table
from tickproof.formats.spec.build import BuildTask
from tickproof.tasks.build.cases import PUBLIC_SEED, Lamps, cases_of
from tickproof.tasks.build.taking import built_entity

if TYPE_CHECKING:
    from tickproof.nbt import Structure

_PIN_BLOCKS = {"inputs": "minecraft:lever", "outputs": "minecraft:redstone_lamp"}


@dataclass(frozen=True)
class ReadBuild:
    """A build, and what a user should know of how it was read."""

    build: Build
    notes: Sequence[str] = ()


def read_build(
    path: Path, task: BuildTask, given: Mapping[str, Pos] | None = None, at: Pos = (0, 0, 0)
) -> ReadBuild:
    """Read a build, and find its pins.

    A pin is where the task fixes it, else where `given` or the JSON says, else beside the sign
    with its name, else at a lever or lamp that is left, if it cannot matter which. Any other stays
    unnamed.

    Args:
        path: A .json file, or a structure file of any format.
        task: Says which pins there are.
        given: Positions of pins in the plot, by name.
        at: Where in the plot a structure's lowest corner goes.

    Raises:
        BadInput: The file cannot be read, or it or `given` has a pin that the task lacks.
    """
    given = given or {}
    _require_known("pin", given, [*task.inputs, *task.outputs])
    if path.suffix.lower() == ".json":
        if any(at):
            raise BadInput(f"{path} counts from the plot's corner.", fix="Leave --at out.")
        read, signed = ReadBuild(typed.read(path, Build)), dict[tuple[str, str], Pos]()
        _require_known("input", read.build.inputs, list(task.inputs))
        _require_known("output", read.build.outputs, list(task.outputs))
    else:
        read, signed = _from_structure(path, task, at)
    pins = {sort: dict(_pins(sort, task, read.build, given, signed)) for sort in _PIN_BLOCKS}
    notes = [*read.notes]
    if unnamed := [name for sort in pins for name in getattr(task, sort) if name not in pins[sort]]:
        fix = "Put a sign with its name beside each, or give --pin NAME=X,Y,Z."
        notes.append(f"These pins were not found: {', '.join(unnamed)}. {fix}")
    return ReadBuild(replace(read.build, inputs=pins["inputs"], outputs=pins["outputs"]), notes)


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
    if len(unnamed) == len(free) and (len(free) == 1 or _are_interchangeable(task, unnamed)):
        found |= zip(unnamed, sorted(free), strict=True)
    return ((name, pos) for name, pos in found.items() if pos)


def _are_interchangeable(task: BuildTask, names: list[str]) -> bool:
    """Whether these are inputs of a whole truth table that stays the same when two are swapped."""
    does = task.behaviour
    is_stateless = isinstance(does, Table) or (isinstance(does, Formulas) and not does.state)
    if not is_stateless or not set(names) <= set(task.inputs):
        return False
    table = {
        frozenset(name for name, on in case.levers.items() if on): case.expected.lit
        for case in cases_of(task, PUBLIC_SEED)
        if case.levers and isinstance(case.expected, Lamps)
    }
    return len(table) == 2 ** len(task.inputs) and all(
        lit == table[on ^ {a, b}]
        for on, lit in table.items()
        for a, b in pairwise(names)
        if (a in on) != (b in on)
    )


def _from_structure(
    path: Path, task: BuildTask, at: Pos
) -> tuple[ReadBuild, dict[tuple[str, str], Pos]]:
    """The build, and each lever or lamp that has a sign of its own, by its block and the text."""
    from tickproof.fixtures.pins import find_pins
    from tickproof.nbt.structure import shifted
    from tickproof.structures.reading import read_structure
    from tickproof.structures.support import assess

    structure = read_structure(path)
    blocks = {"lever": _PIN_BLOCKS["inputs"], "lamp": _PIN_BLOCKS["outputs"]}
    signed = {
        (blocks[pin.kind], pin.name.casefold()): shifted(pin.pos, at)
        for pin in find_pins(structure.blocks)
        if pin.kind in blocks and pin.label == pin.name
    }
    report = assess(structure, shifted(at, task.origin), "minecraft:overworld")
    return ReadBuild(_as_build(structure, at), [*report.history()]), signed


def _as_build(structure: "Structure", at: Pos) -> Build:
    from tickproof import nbt
    from tickproof.structures.placed import PlacedStructure

    placed = PlacedStructure.of(structure, at)
    blocks = [
        BuiltBlock(tuple(it["pos"]), it["state"], it.get("nbt"))
        for it in placed.blocks
        if it["state"] not in AIR
    ]
    entities = [
        built_entity(
            str(data.get("id")), (x + at[0], y + at[1], z + at[2]), nbt.canonical_snbt(data)
        )
        for (x, y, z), _, data in structure.entities
    ]
    ticks = msgspec.convert(placed.ticks, list[BuiltTick])
    return Build(blocks, entities=entities, placement="silent", ticks=ticks)
