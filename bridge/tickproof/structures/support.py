"""The one answer to "will it run on sim?". It comes from the table that sim's own code writes."""

from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

from nbtlib.tag import Compound, Numeric

from tickproof.formats import game_data
from tickproof.formats.block_states import block_id
from tickproof.formats.typed import namespaced
from tickproof.nbt.box import Box
from tickproof.nbt.states import split_state
from tickproof.nbt.structure import Note, Position, Structure, cell_of
from tickproof.nbt.tags import list_of
from tickproof.structures.nesting import (
    BLOCK_ENTITY,
    ENTITY,
    ITEM,
    everything_in,
    riders_of,
    with_riders,
)
from tickproof.structures.report import Report, tally

Found = Iterator[tuple[str, Position]]


def assess(structure: Structure, origin: Position, dimension: str) -> Report:
    """Say how an upgraded structure differs from its file, and what of it `sim` cannot run.

    Args:
        structure: What is to be placed.
        origin: Where its lowest corner goes.
        dimension: The dimension that it goes into.
    """
    heights = game_data.heights(namespaced(dimension))
    unmodelled = [(name, pos) for name, pos in entity_ids(structure) if _needs_game(name)]
    if heights is None:
        unmodelled.append((f"dimension {namespaced(dimension)}", (0, 0, 0)))
    invalid = [*_invalid_blocks(structure), *_invalid_entities(structure), *_stacks(structure)]
    if heights:
        invalid += _out_of_world(structure, origin[1], *heights)
    return Report(
        structure.upgraded_from,
        notes=tally(structure.notes, origin),
        left_out=tally(structure.left_out, origin),
        unmodelled=tally(unmodelled, origin),
        invalid=tally(invalid, origin),
    )


def without_mobs(structure: Structure) -> Structure:
    """Take out the entities that `sim` has no rules for, riders included, and list them."""
    gone: list[Note] = []

    def stays(data: Compound, pos: Position) -> bool:
        if _needs_game(_id(data)):
            gone.extend(Note(_id(it), pos) for it in with_riders(data))
            return False
        if riders := riders_of(data):
            data["Passengers"] = list_of(rider for rider in riders if stays(rider, pos))
        return True

    entities = tuple(it for it in structure.entities if stays(it.nbt, it.block_pos))
    return replace(structure, entities=entities, left_out=(*structure.left_out, *gone))


def occupied(structure: Structure) -> Box | None:
    """Return the box around all that a structure holds, or None if it holds nothing."""
    cells = [block.pos for block in structure.blocks] + [tick.pos for tick in structure.ticks]
    for entity in structure.entities:
        cells += entity.block_pos, cell_of(entity.pos)
    return Box.around(cells) if cells else None


def entity_ids(structure: Structure) -> Found:
    """Yield the id and the cell of every entity and rider. The id is empty if it has none."""
    for entity in structure.entities:
        yield from ((_id(data), entity.block_pos) for data in with_riders(entity.nbt))


def _id(data: Compound) -> str:
    return namespaced(str(data["id"])) if "id" in data else ""


def _needs_game(entity_type: str) -> bool:
    return game_data.is_entity(entity_type) and not game_data.is_modelled(entity_type)


def _invalid_blocks(structure: Structure) -> Found:
    states = set(map(attrgetter("state"), structure.blocks))
    faults = {state: fault for state in states if (fault := _fault(state))}
    if faults:
        yield from ((faults[it.state], it.pos) for it in structure.blocks if it.state in faults)
    for tick in structure.ticks:
        if tick.kind == "block" and game_data.block_properties(tick.id) is None:
            yield f"block {tick.id}", tick.pos


def _fault(state: str) -> str | None:
    allowed = game_data.block_properties(block_id(state))
    if allowed is None:
        return f"block {block_id(state)}"
    name, properties = split_state(state)
    wrong = [f"{key}={it}" for key, it in properties.items() if it not in allowed.get(key, ())]
    return f"state {name}[{','.join(wrong)}]" if wrong else None


def _invalid_entities(structure: Structure) -> Found:
    for name, pos in entity_ids(structure):
        if not game_data.is_entity(name):
            yield f"entity {name or 'with no id'}", pos


def _stacks(structure: Structure) -> Found:
    holders = [(BLOCK_ENTITY, it.nbt, it.pos) for it in filter(attrgetter("nbt"), structure.blocks)]
    holders += [(ENTITY, it.nbt, it.block_pos) for it in structure.entities]
    items, most = game_data.stack_sizes(), game_data.max_count()
    for holder, data, pos in holders:
        for kind, stack in everything_in(holder, data):
            if kind is not ITEM or not stack:
                continue
            if _id(stack) not in items:
                yield f"item {_id(stack) or 'with no id'}", pos
            elif isinstance(count := stack.get("count"), Numeric) and not 1 <= count <= most:
                yield f"a stack with a count outside 1 to {most}", pos


def _out_of_world(structure: Structure, bottom: int, lowest: int, highest: int) -> Found:
    for block in structure.blocks:
        if not lowest <= bottom + block.pos[1] <= highest:
            yield f"a block outside the heights {lowest} to {highest}", block.pos
