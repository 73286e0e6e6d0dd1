"""The faults that a seed can put into a machine: a part removed, turned or retimed."""

from collections.abc import Collection, Iterator
from itertools import zip_longest

from tickproof.formats import game_data
from tickproof.formats.block_states import block_id
from tickproof.formats.build import Build, BuiltBlock
from tickproof.formats.spec import Pos
from tickproof.tasks.build.cases import Draw
from tickproof.tasks.build.changes import settings_of
from tickproof.tasks.build.stacks import items_in

_TURNED = ("repeater", "comparator", "observer", "piston", "hopper", "dropper", "dispenser")
_REMOVED = (
    *_TURNED,
    *("redstone_wire", "redstone_torch", "redstone_wall_torch", "redstone_block", "rail"),
    *("slime_block", "honey_block", "copper_bulb", "note_block", "target"),
)
"""The endings of their ids."""


def faults_of(machine: Build, spared: Collection[Pos], draw: Draw) -> Iterator[BuiltBlock]:
    """Give blocks that could replace the machine's, in a drawn order.

    The three sorts take turns, or else nearly every fault would be missing dust.
    """
    # Changing an extended piston or a filled container would harm more than that one part.
    parts = [
        block
        for block in sorted(machine.blocks, key=lambda block: block.pos)
        if block.pos not in spared and "extended=true" not in block.state
        if not items_in(block.nbt)
    ]
    sorts = [
        [BuiltBlock(it.pos, "air") for it in parts if block_id(it.state).endswith(_REMOVED)],
        [_other(it, "facing", draw) for it in parts if block_id(it.state).endswith(_TURNED)],
        [_other(it, "delay", draw) for it in parts if block_id(it.state).endswith("repeater")],
    ]
    for turn in zip_longest(*(draw.shuffled(sort) for sort in draw.shuffled(sorts))):
        yield from filter(None, turn)


def _other(block: BuiltBlock, setting: str, draw: Draw) -> BuiltBlock:
    name, settings = block_id(block.state), settings_of(block.state)
    values = (game_data.block_properties(name) or {})[setting]
    others = [value for value in values if value != settings[setting]]
    settings[setting] = others[draw.below(len(others))]
    return BuiltBlock(block.pos, f"{name}[{','.join(map('='.join, settings.items()))}]")
