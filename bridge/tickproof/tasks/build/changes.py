"""How much of a broken machine its repair changed. This needs no server."""

import math
from collections import Counter
from collections.abc import Hashable

from tickproof.formats import game_data
from tickproof.formats.block_states import AIR, block_id, properties
from tickproof.formats.build import Build
from tickproof.formats.spec import Pos
from tickproof.formats.spec.build import BuildTask
from tickproof.tasks.build.stacks import items_in

_NOT_PLACED = {*AIR, "minecraft:piston_head", "minecraft:moving_piston"}
_FROM_POWER = {"powered", "power", "lit", "locked", "extended", "enabled", "triggered", "open"}
_FROM_NEIGHBOURS = {"north", "east", "south", "west", "up", "instrument", "distance", "attached"}
_LEAST_SCORE = 0.91
"""A failed evaluation scores at most 0.9, and any repair that works must beat that."""


def settings_of(state: str) -> dict[str, str]:
    """Return the properties that a builder chooses, not those that power or neighbours decide."""
    given = (each.replace(" ", "").partition("=") for each in properties(state))
    whole = game_data.default_properties(block_id(state)) | {key: it for key, _, it in given}
    return {key: whole[key] for key in sorted(whole.keys() - _FROM_POWER - _FROM_NEIGHBOURS)}


def changed_cells(start: Build, build: Build) -> list[Pos]:
    """Return the cells whose block, settings, items or entities differ between two builds."""
    before, after = _parts(start), _parts(build)
    return sorted({pos for pos, _ in (before - after) + (after - before)})


def repair_score(task: BuildTask, changed: int) -> float:
    """Return 1 for a repair that changes no more cells than were broken, and less for each more."""
    needed = task.faults / max(changed, task.faults)
    return round(_LEAST_SCORE + (1 - _LEAST_SCORE) * needed, 4)


def _parts(build: Build) -> Counter[tuple[Pos, Hashable]]:
    parts = Counter[tuple[Pos, Hashable]]()
    for block in build.blocks:
        if (name := block_id(block.state)) not in _NOT_PLACED:
            parts[block.pos, (name, *settings_of(block.state).items())] += 1
            parts.update({(block.pos, item): n for item, n in items_in(block.nbt).items()})
    for entity in build.entities:
        x, y, z = map(math.floor, entity.pos)
        parts[(x, y, z), (entity.type,)] += 1
        parts.update({((x, y, z), item): n for item, n in items_in(entity.nbt).items()})
    return parts
