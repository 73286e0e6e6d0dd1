"""Whose fault it is when an evaluation reaches something that the embedded server lacks.

The fixture's fault leaves the run unscored. The agent's must not, or an agent that is failing
could escape its score by lighting a furnace. Neither can pass.
"""

from collections.abc import Iterator

from tickproof.evidence.checks import Check
from tickproof.evidence.not_modelled import not_modelled, reason_for
from tickproof.evidence.world import WorldState
from tickproof.formats.block_states import block_id
from tickproof.formats.evaluation import AGENT
from tickproof.formats.events import Event
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.run import TaskRun


def check_world(run: TaskRun) -> Iterator[Check]:
    """Give a blocked `modelled` check if the fixture by itself needs a missing rule."""
    for event in _events(run, of_agent=False)[:1]:
        yield Check("modelled", "blocked", reason_for(event), (run.log.index.ref(event.seq),))


def check_agent(run: TaskRun) -> Iterator[Check]:
    """Give a failed `modelled` check if what the agent built or set off needs a missing rule."""
    for event in _events(run, of_agent=True)[:1]:
        reason = f"The result cannot be shown, through the agent's own doing. {reason_for(event)}"
        yield Check("modelled", "fail", reason, (run.log.index.ref(event.seq),))


def _events(run: TaskRun, *, of_agent: bool) -> list[Event]:
    if not (events := not_modelled(run)):
        return []
    agent = AgentActions(run, AGENT)
    writes = (call.seq for call in run.events("call") if call.data["writes"] and agent.caused(call))
    first_write = next(writes, None)
    touched = {
        tuple(change.data["pos"])
        for change in agent.events("block_change", "inventory_change")
        if "pos" in change.data
    }
    opening = WorldState()
    if run.experiment.keyframe:
        opening.apply(run.experiment.keyframe)

    def is_agents(event: Event) -> bool:
        if first_write is None or event.seq < first_write:
            return False
        # From here on it is the agent's, unless a block of the fixture acted all by itself.
        pos = tuple(event.data["pos"])
        block = block_id(event.data["block"])
        stood = block != "minecraft:air" and block == block_id(opening.state_at(pos))
        return not (stood and event.cause is None and pos not in touched)

    return [event for event in events if is_agents(event) == of_agent]
