"""Whose fault it is when an evaluation reaches something that the embedded server lacks.

The fixture's fault leaves the run unscored. The agent's must not, or an agent that is failing
could escape its score by lighting a furnace. Neither can pass.
"""

import math
import re
from collections.abc import Iterator

from tickproof.evidence.checks import Check
from tickproof.evidence.not_modelled import not_modelled, reason_for
from tickproof.formats.evaluation import AGENT
from tickproof.formats.events import Event
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.run import TaskRun

_HARMLESS = {"step", "freeze", "unfreeze", "operator.aim", "probe.load", "probe.unload"}
_JUDGED_BY_PARTS = {"batch", "timeline", "cmd", "use"}
"""Operations that log each thing that they do as an event of its own."""
_QUERY = re.compile(r"/?(?:data get|time query|execute (?:if|unless)(?!.* (?:run|store) )) .*")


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
    # Causes cannot tell: an observer that the agent places is no cause of the plant that it sees.
    # So all is the agent's from the first time that it does more than look, wait and press inputs.
    agent = AgentActions(run, AGENT)
    acts = run.events("call", "batch_item", "command", "block_use")
    changes = (act.seq for act in acts if agent.caused(act) and _may_change_machine(act, agent))
    first_change = next(changes, math.inf)
    return [event for event in events if (event.seq > first_change) == of_agent]


def _may_change_machine(act: Event, agent: AgentActions) -> bool:
    if act.type == "block_use":
        return act.seq not in agent.presses or "item" in act.data
    if act.type == "command":
        return act.data["origin"] == "call" and not _QUERY.fullmatch(act.data["command"])
    return act.data["writes"] and act.data["op"] not in _HARMLESS | _JUDGED_BY_PARTS
