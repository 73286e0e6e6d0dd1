"""Asks the command line about the task's player, in several situations."""

from uuid import uuid4

from tickproof.acceptance.gate import player_context as names
from tickproof.acceptance.gate.context import GateContext, performs
from tickproof.formats.gate import SOURCE

_BYSTANDER = "Bystander"


@performs(names.NAME)
def perform(context: GateContext) -> None:
    """Each question names the player by UUID, as a task does."""
    name = context.fixture.spec.operator.name
    with context.run(SOURCE, names.RUN) as client:
        task = client.call("player", {"who": name}).value["uuid"]

        def ask(situation: str, who: str = task) -> None:
            context.out.command(situation, "player", who, "--lab", context.labs[SOURCE].name)

        ask(names.TASK_BIND)
        with context.on_a_pillar(client):
            ask(names.HIT)
            pose = client.call("operator.aim", {"operator": name, "yaw": 0, "pitch": -90}).value
            ask(names.MISS)
        client.call("operator.spawn", {"name": _BYSTANDER, "pos": pose["pos"], **context.where})
        try:
            client.call("state", call_id=names.BOTH_PRESENT)
            ask(names.TWO_PLAYERS)
            ask(names.UNKNOWN_IDENTITY, str(uuid4()))
        finally:
            client.call("operator.remove", {"operator": _BYSTANDER})
