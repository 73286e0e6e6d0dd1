"""Asks the command line about the task's player, in several situations."""

from uuid import uuid4

from tickproof.acceptance.gate.context import GateContext
from tickproof.formats.gate import SOURCE

_BYSTANDER = "Bystander"


def perform(context: GateContext) -> None:
    """Always ask by UUID."""
    name = context.fixture.spec.operator.name
    with context.run(SOURCE, "run") as client:
        task = client.call("player", {"who": name}).value["uuid"]

        def ask(situation: str, who: str = task) -> None:
            context.out.command(situation, "player", who, "--lab", context.labs[SOURCE].name)

        ask("task_bind")
        with context.on_a_pillar(client):
            ask("hit")
            pose = client.call("operator.aim", {"operator": name, "yaw": 0, "pitch": -90}).value
            ask("miss")
        client.call("operator.spawn", {"name": _BYSTANDER, "pos": pose["pos"], **context.where})
        try:
            client.call("state", call_id="both-present")
            ask("two_players")
            ask("unknown_identity", str(uuid4()))
        finally:
            client.call("operator.remove", {"operator": _BYSTANDER})
