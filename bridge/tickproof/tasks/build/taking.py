"""Taking what stands in a plot as a build. This needs no server."""

from collections.abc import Mapping
from typing import Any

import msgspec

from tickproof.formats.block_states import block_id
from tickproof.formats.build import Build, BuiltBlock, BuiltEntity, BuiltTick
from tickproof.formats.placing import supplied_uuids
from tickproof.formats.spec import Point, Pos
from tickproof.formats.spec.build import BuildTask

_OF_ITS_PLACE = ("id", "Pos", "UUID", "block_pos")


def build_in(world: Mapping[str, Any], task: BuildTask, answer: Any) -> Build:
    """Return what stands in a task's plot, less what the task supplied.

    Args:
        world: A keyframe's data, or the value of `observe`.
        task: Says where the plot is.
        answer: The agent's answer, which names its pins.
    """
    supplied, uuids = {block.pos for block in task.fixed}, supplied_uuids(task)
    blocks = {
        pos: BuiltBlock(pos, it["state"], it["nbt"])
        for it in world["blocks"]
        if task.holds(pos := _in_plot(task, it["pos"])) and pos not in supplied
    }
    entities = [
        built_entity(it["type"], point, it["nbt"])
        for it in world["entities"]
        if it["uuid"] not in uuids and task.holds(point := _in_plot(task, it["pos"]))
    ]
    # A keyframe does not say when these are due. Without them a running clock would stand still.
    ticks = [
        BuiltTick(pos, block_id(blocks[pos].state))
        for it in world["pending"]
        if (pos := _in_plot(task, it["pos"])) in blocks and it["kind"] == "scheduled_tick"
    ]
    inputs, outputs = (named_pins(task, answer, sort) for sort in ("inputs", "outputs"))
    return Build([*blocks.values()], inputs, outputs, entities, placement="silent", ticks=ticks)


def named_pins(task: BuildTask, answer: Any, sort: str) -> dict[str, Pos]:
    """Return the `inputs` or `outputs` of an answer, in the plot. A malformed one has none."""
    try:
        named = msgspec.convert(answer[sort], dict[str, Pos], strict=False)
    except (TypeError, KeyError, msgspec.ValidationError):
        return {}
    return {name: _in_plot(task, named[name]) for name in getattr(task, sort) if name in named}


def built_entity(entity_type: str, pos: Point, snbt: str) -> BuiltEntity:
    """Return an entity without the data that would tie it to one place or one server."""
    from tickproof import nbt

    kept = {key: it for key, it in nbt.parse_compound(snbt).items() if key not in _OF_ITS_PLACE}
    return BuiltEntity(entity_type, pos, nbt.canonical_snbt(nbt.Compound(kept)))


def _in_plot(task: BuildTask, pos: Any) -> Any:
    return tuple(at - corner for at, corner in zip(pos, task.origin, strict=True))
