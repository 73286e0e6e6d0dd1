"""Taking what stands in a plot as a build. This needs no server."""

import json
from collections.abc import Mapping
from typing import Any

import msgspec

from tickproof.evidence.analysis import Analysis
from tickproof.formats.block_states import block_id
from tickproof.formats.build import Build, BuiltBlock, BuiltEntity, BuiltTick
from tickproof.formats.placing import supplied_uuids
from tickproof.formats.spec import Point, Pos
from tickproof.formats.spec.build import BuildTask
from tickproof.formats.trial import Trial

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


def levers_of(task: BuildTask, answer: Any) -> list[Pos]:
    """Return where in the world the inputs are, as far as they are known and in the plot."""
    trial = trial_of(task, Build([], named_pins(task, answer, "inputs")), 0)
    return [trial.in_world(pos) for pos in trial.inputs.values() if task.holds(pos)]


def last_answer(run: Analysis) -> Any:
    """Return the last answer that a token with a plot gave, from the log alone."""
    texts = [event.data["text"] for event in run.events("answer") if "text" in event.data]
    return json.loads(texts[-1]) if texts else None


def handed_in(run: Analysis, task: BuildTask, seed: int) -> Trial | None:
    """Return the trial of what an agent's closing keyframe shows, or None if there is none."""
    keyframes = list(run.events("keyframe"))[1:]
    if not keyframes:
        return None
    return trial_of(task, build_in(keyframes[-1].data, task, last_answer(run)), seed)


def trial_of(task: BuildTask, build: Build, seed: int) -> Trial:
    """Return the trial of an agent's build, at the place where it was built."""
    return Trial(Trial.VERSION, task, build, seed, task.origin, world_positions=True)
