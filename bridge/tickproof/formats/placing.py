"""The calls that put a build into its plot. Stored trials depend on their staying as they are."""

import math
import uuid
from collections.abc import Iterator
from typing import Any

import msgspec

from tickproof.formats import game_data
from tickproof.formats.block_states import block_id, properties
from tickproof.formats.build import Build, BuiltEntity
from tickproof.formats.spec.build import BuildTask
from tickproof.formats.spec.world import Pos

Call = tuple[str, dict[str, Any]]


def placing(task: BuildTask, build: Build, origin: Pos) -> Iterator[Call]:
    """Give the calls that place what a task supplies, and a build, with the corner at `origin`."""
    supplied = {block.pos for block in task.fixed}
    own = [block for block in build.blocks if block.pos not in supplied]
    blocks = [
        {"pos": block.pos, "state": block.state} | ({"nbt": block.nbt} if block.nbt else {})
        for block in (*task.fixed, *own)
    ]
    ticks = {"ticks": [msgspec.structs.asdict(it) for it in build.ticks]} if build.ticks else {}
    yield "place", {"blocks": blocks, "origin": origin, "mode": _placement(build), **ticks}
    entities = [
        entity_snbt(entity, origin, f"UUID:[I;0,0,0,{number}]")
        for number, entity in enumerate(task.entities, 1)
    ]
    if entities := [*entities, *(entity_snbt(entity, origin) for entity in build.entities)]:
        yield "spawn", {"entities": entities}


def supplied_uuids(task: BuildTask) -> set[str]:
    """Return the UUIDs by which the task's own entities are told from a build's."""
    return {str(uuid.UUID(int=number + 1)) for number in range(len(task.entities))}


def entity_snbt(entity: BuiltEntity, origin: Pos, *more: str) -> str:
    """Return an entity as `spawn` takes it, with more `key:value` entries."""
    point = [float(a + b) for a, b in zip(entity.pos, origin, strict=True)]
    entries = [f'id:"{entity.type}"', "Pos:[{}d,{}d,{}d]".format(*point), *more]
    if entity.type.endswith("item_frame"):
        entries.append("block_pos:[I;{},{},{}]".format(*map(math.floor, point)))
    # Last, so that they win over any in the data.
    data = entity.nbt.strip().removesuffix("}").rstrip(", ")
    return f"{data}{',' * (data != '{')}{','.join(entries)}}}"


def _placement(build: Build) -> str:
    def is_whole(state: str) -> bool:
        given = {each.partition("=")[0].strip() for each in properties(state)}
        return given >= game_data.property_names(block_id(state)) - {"waterlogged"}

    whole = all(is_whole(block.state) for block in build.blocks)
    return build.placement or ("silent" if whole else "paste")
