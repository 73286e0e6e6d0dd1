"""What a build may be made of, and where. These rules need no server."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from tickproof.formats import game_data
from tickproof.formats.block_states import AIR, block_id, short
from tickproof.formats.build import BuiltBlock, BuiltEntity
from tickproof.formats.spec import Pos
from tickproof.formats.spec.behaviours import Items
from tickproof.formats.spec.build import BuildTask
from tickproof.formats.trial import Trial
from tickproof.tasks.build.stacks import items_in

_PARTS_OF_OTHERS = {*AIR, "minecraft:piston_head", "minecraft:moving_piston"}
_NOT_FOR_PLAYERS = re.compile(
    r"minecraft:(.*command_block.*|structure_.*|jigsaw|test_.*|.*spawner.*|vault|barrier|light"
    r"|bedrock|end_portal.*|end_gateway|nether_portal|reinforced_deepslate|tnt.*)"
)
_FORBIDDEN_DATA = re.compile("command_block|run_command|Passengers|LootTable")


def is_allowed(task: BuildTask, state: str) -> bool:
    """Whether a build may have this block, or an entity of this type."""
    name = block_id(state)
    if name in _PARTS_OF_OTHERS:
        return True
    return not _NOT_FOR_PLAYERS.fullmatch(name) if task.allowed is None else name in task.allowed


def why_not_in_plot(task: BuildTask, pos: Pos) -> str | None:
    """Say why no block may be at a position, or return None if one may."""
    if not task.holds(pos):
        return "outside the plot"
    return "which must stay empty" if any(box.holds(pos) for box in task.keep_air) else None


def broken_rules(trial: Trial) -> Iterator[str]:
    """Give a sentence for each way in which the build, as it stands, breaks the task's rules."""
    task, supplied = trial.task, {block.pos for block in trial.task.fixed}
    blocks = [it for it in trial.build.blocks if it.pos not in supplied and it.state not in AIR]
    for block in blocks:
        what = f"The build has {short(block_id(block.state))} at {trial.spelt(block.pos)}"
        if why := why_not_in_plot(task, block.pos):
            yield f"{what}, {why}."
        if not is_allowed(task, block.state):
            yield f"{what}, which the task does not allow."
        if why := _why_not_data(block.nbt):
            yield f"{what}, {why}."
    yield from _wrong_entities(trial)
    for pos, count in Counter(block.pos for block in blocks).items():
        if count > 1:
            yield f"The build has {count} blocks at {trial.spelt(pos)}."
    if task.max_blocks is not None and len(blocks) > task.max_blocks:
        yield f"The build has {len(blocks)} blocks, and the budget is {task.max_blocks}."
    yield from _brought_items(trial, [*blocks, *trial.build.entities])


def _brought_items(trial: Trial, parts: Iterable[BuiltBlock | BuiltEntity]) -> Iterator[str]:
    if not isinstance(items := trial.task.behaviour, Items):
        return
    wanted, brought = {each.item for each in items.deliveries}, Counter[str]()
    for part in parts:
        for item, count in items_in(part.nbt).items():
            brought[item] += count
            if item in wanted and brought[item] > items.may_bring:
                yield (
                    f"The build brings {brought[item]} {short(item)} of its own, and may bring "
                    f"{items.may_bring or 'none'}. Take out those at {trial.spelt(part.pos)}."
                )


def _wrong_entities(trial: Trial) -> Iterator[str]:
    task = trial.task
    for entity in trial.build.entities:
        what = f"The build has {short(entity.type)} at {trial.spelt(entity.pos)}"
        if not task.holds(entity.pos):
            yield f"{what}, outside the plot."
        if not (is_allowed(task, entity.type) and game_data.is_modelled(entity.type)):
            yield f"{what}, which the task does not allow."
        if why := _why_not_data(entity.nbt):
            yield f"{what}, {why}."


def _why_not_data(snbt: str | None) -> str | None:
    if not snbt:
        return None
    from tickproof import nbt

    try:
        # Printed again, so that no escape can hide a name.
        found = _FORBIDDEN_DATA.search(nbt.canonical_snbt(nbt.parse_compound(snbt)))
    except nbt.NbtError:
        return "whose data is not SNBT"
    return f"whose data has {found[0]}, which the task does not allow" if found else None


def wrong_pins(trial: Trial) -> Iterator[str]:
    """Give a sentence for each pin that is missing, or is not a lever or a lamp of its own."""
    states = {block.pos: block.state for block in (*trial.build.blocks, *trial.task.fixed)}
    taken: dict[Pos, str] = {}
    ids = {short(block_id(state)) for state in states.values()}
    moves_lamps = "redstone_lamp" in ids and not ids.isdisjoint({"piston", "sticky_piston"})
    for what, names, located, wanted in (
        ("input", trial.task.inputs, trial.inputs, "lever"),
        ("output", trial.task.outputs, trial.outputs, "redstone_lamp"),
    ):
        for name in names:
            if (pos := located.get(name)) is None:
                yield f"The build does not say where its {what} {name} is."
                continue
            found = short(block_id(states.get(pos, "air")))
            if not trial.task.holds(pos):
                yield f"The {what} {name} at {trial.spelt(pos)} is outside the plot."
            elif found != wanted and not (what == "output" and moves_lamps):
                yield f"The {what} {name} at {trial.spelt(pos)} is {found}, and must be a {wanted}."
            elif taken.setdefault(pos, name) != name:
                yield f"The pins {taken[pos]} and {name} are the same block."
    for name in trial.build.prepare:
        if name not in trial.task.inputs:
            yield f"`prepare` names {name}, which is not an input."
