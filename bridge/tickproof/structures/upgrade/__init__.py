"""Brings a structure from any version since 1.13 up to 26.2. `table` lists the steps."""

from dataclasses import replace
from functools import lru_cache
from operator import attrgetter

from nbtlib.tag import Compound, String

from tickproof.formats import game_data
from tickproof.formats.block_states import block_id
from tickproof.nbt.structure import UNVERSIONED, Block, Note, Position, Structure
from tickproof.nbt.tags import NbtError
from tickproof.structures.nesting import BLOCK_ENTITY, ENTITY, Kind
from tickproof.structures.upgrade.walker import Walker
from tickproof.structures.versions import CURRENT


def upgrade(structure: Structure) -> Structure:
    """Return a structure as 26.2 spells it. Its NBT is edited in place.

    One that names no version is taken to be written for 26.2. What cannot be carried over is in
    the result's `notes`.

    Raises:
        BadInput: Its data is nested too deeply to follow.
    """
    saved_by = CURRENT if structure.data_version == UNVERSIONED else structure.data_version
    walker, notes = Walker(saved_by), list(structure.notes)

    def visit(kind: Kind, data: Compound, pos: Position) -> None:
        try:
            walker.upgrade(kind, data)
        except RecursionError:
            raise NbtError(f"The data at {list(pos)} is nested too deeply") from None
        if walker.notes:
            notes.extend(Note(what, pos) for what in walker.notes)
            walker.notes.clear()

    blocks = _with_new_states(structure.blocks, walker)
    for pos, state, data in filter(attrgetter("nbt"), blocks):
        assert data is not None
        # Some versions of Litematica leave the id out, and some block entities have a new one.
        if saved_by < CURRENT and (kind := _block_entity_id(state)):
            data.update(id=kind)
        visit(BLOCK_ENTITY, data, pos)
    for entity in structure.entities:
        visit(ENTITY, entity.nbt, entity.block_pos)
    return replace(
        structure,
        blocks=blocks,
        ticks=tuple(tick._replace(id=block_id(walker.state(tick.id))) for tick in structure.ticks),
        data_version=CURRENT,
        upgraded_from=saved_by if saved_by < CURRENT else None,
        notes=tuple(notes),
    )


@lru_cache(maxsize=4096)
def _block_entity_id(state: str) -> String:
    return String(game_data.block_entity_type(block_id(state)))


def _with_new_states(blocks: tuple[Block, ...], walker: Walker) -> tuple[Block, ...]:
    states = set(map(attrgetter("state"), blocks))
    changed = {old: new for old in states if (new := walker.state(old)) != old}
    if not changed:
        return blocks
    return tuple(
        it._replace(state=changed[it.state]) if it.state in changed else it for it in blocks
    )
