"""The command line sees the task's player, and never someone else in its place."""

import json
from typing import Any

from tickproof.acceptance.gate.framework import Gate, GateCheck, receipted, value_of
from tickproof.evidence.rules import require
from tickproof.formats.bundle import BEFORE, Provenance
from tickproof.formats.gate import SOURCE

CHECK = GateCheck("player_context", "The task's player is found by UUID, and nobody in its place.")


@CHECK.part
def task_bind(gate: Gate) -> None:
    """The task's UUID resolves to the fixture's operator, where the spec puts it."""
    player, operator = _task_player(gate, "task_bind"), gate.spec.operator
    require(player["name"] == operator.name, f"It resolves to {player['name']}.")
    require(tuple(player["pos"]) == operator.pos, f"The player is at {player['pos']}.")


@CHECK.part
def hit(gate: Gate) -> None:
    """Looking down at a block, the player's view hits that block."""
    player = _task_player(gate, "hit")
    view, below = player["view"], [coordinate // 1 for coordinate in player["pos"]]
    below[1] -= 1
    require(view["hit"] == "block" and view["pos"] == below, f"The view is {view}.")


@CHECK.part
def miss(gate: Gate) -> None:
    """Looking at the sky, it hits nothing."""
    view = _task_player(gate, "miss")["view"]
    require(view["hit"] == "miss", f"The view is {view}.")


@CHECK.part
def two_players(gate: Gate) -> None:
    """With a second player in the same spot, the task's is still the one that is found."""
    present = value_of(gate.intact("run"), "both-present")["operators"]
    require(len({each["uuid"] for each in present}) > 1, "There was no second player.")
    _task_player(gate, "two_players")


@CHECK.control("player")
def unknown_identity(gate: Gate) -> str:
    """An unknown UUID is refused with a reason."""
    gate.refusal("unknown_identity")
    printed = json.loads(gate.transcript("unknown_identity").stdout)
    said = receipted(gate.run_in(SOURCE, "run"), printed)
    require(said["found"] is False and "uuid" not in said, "Someone was found.")
    require(said.get("reason"), "No reason was given.")
    return str(said["reason"])


@CHECK.part
def entry_and_versions(gate: Gate) -> str:
    """The way in and the versions at both ends are recorded."""
    server = value_of(gate.intact("run"), "both-present")
    bridge = gate.read(f"/{BEFORE}", Provenance).code["version"]
    entry = gate.transcript("task_bind").command[0]
    return f"By `{entry}` {bridge}, to core {server['version']} on {server['engine']}."


def _task_player(gate: Gate, name: str) -> dict[str, Any]:
    operators = next(gate.intact("run").events("keyframe")).data["operators"]
    task = {each["name"]: each["uuid"] for each in operators}[gate.spec.operator.name]
    player = receipted(gate.run_in(SOURCE, "run"), gate.printed(name))
    require(player.get("uuid") == task, f"`{name}` found {player.get('uuid')}, not {task}.")
    return player
