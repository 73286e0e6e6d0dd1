"""The rules of `player_context`."""

import json
from typing import Any

from tickproof.acceptance.gate import player_context as names
from tickproof.acceptance.gate.framework import GateBundle, GateCheck, receipted, value_of
from tickproof.evidence.rules import require
from tickproof.formats.bundle import BEFORE, Provenance
from tickproof.formats.gate import SOURCE

CHECK = GateCheck(names.NAME, "The task's player is found by UUID, and nobody in its place.")


@CHECK.rule
def task_bind(gate: GateBundle) -> None:
    """The task's UUID resolves to the fixture's operator, where the spec puts it."""
    player, operator = _task_player(gate, names.TASK_BIND), gate.spec.operator
    require(player["name"] == operator.name, f"It resolves to {player['name']}.")
    require(tuple(player["pos"]) == operator.pos, f"The player is at {player['pos']}.")


@CHECK.rule
def hit(gate: GateBundle) -> None:
    """Looking down at a block, the player's view hits that block."""
    player = _task_player(gate, names.HIT)
    view, below = player["view"], [coordinate // 1 for coordinate in player["pos"]]
    below[1] -= 1
    require(view["hit"] == "block" and view["pos"] == below, f"The view is {view}.")


@CHECK.rule
def miss(gate: GateBundle) -> None:
    """Looking at the sky, it hits nothing."""
    view = _task_player(gate, names.MISS)["view"]
    require(view["hit"] == "miss", f"The view is {view}.")


@CHECK.rule
def two_players(gate: GateBundle) -> None:
    """With a second player in the same spot, the task's is still the one that is found."""
    present = value_of(gate.intact(names.RUN), names.BOTH_PRESENT)["operators"]
    require(len({each["uuid"] for each in present}) > 1, "There was no second player.")
    _task_player(gate, names.TWO_PLAYERS)


@CHECK.control("player")
def unknown_identity(gate: GateBundle) -> str:
    """An unknown UUID is refused with a reason."""
    gate.refusal(names.UNKNOWN_IDENTITY)
    printed = json.loads(gate.transcript(names.UNKNOWN_IDENTITY).stdout)
    said = receipted(gate.run_in(SOURCE, names.RUN), printed)
    require(said["found"] is False and "uuid" not in said, "Someone was found.")
    require(said.get("reason"), "No reason was given.")
    return str(said["reason"])


@CHECK.rule
def entry_and_versions(gate: GateBundle) -> str:
    """The command that was used is recorded, with the versions of the bridge and the server."""
    server = value_of(gate.intact(names.RUN), names.BOTH_PRESENT)
    bridge = gate.read(f"/{BEFORE}", Provenance).code["version"]
    entry = gate.transcript(names.TASK_BIND).command[0]
    require(entry == "tickproof", f"The player was asked for by `{entry}`, not by the CLI.")
    require(bridge and server["version"], "A version is not recorded.")
    return f"By `{entry}` {bridge}, to core {server['version']} on {server['engine']}."


def _task_player(gate: GateBundle, name: str) -> dict[str, Any]:
    operators = next(gate.intact(names.RUN).events("keyframe")).data["operators"]
    task = {each["name"]: each["uuid"] for each in operators}[gate.spec.operator.name]
    player = receipted(gate.run_in(SOURCE, names.RUN), gate.printed(name))
    require(player.get("uuid") == task, f"`{name}` found {player.get('uuid')}, not {task}.")
    return player
