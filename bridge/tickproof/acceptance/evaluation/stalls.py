"""Whether an agent stalled or killed its own server, by the log's record of what was running."""

from collections.abc import Iterator

from tickproof.evidence.checks import Check
from tickproof.evidence.wording import describe
from tickproof.formats.evaluation import AGENT
from tickproof.formats.events import Event
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.run import TaskRun

KEPT_RUNNING = "server_kept_running"

_ONLY_OPERATE = {"use", "step", "freeze", "unfreeze"}
"""Writes that the fixture must bear. If the game stalls under these, that is not the agent's."""


def check_server(run: TaskRun) -> Check | None:
    """Give a failed `server_kept_running` if it is the agent's doing that the log is incomplete.

    None means that nothing shows this, as when the host was slow or the server was killed.
    """
    if run.predates(KEPT_RUNNING):
        return None
    agent = AgentActions(run, AGENT)
    for reason, events in _findings(agent):
        return Check(KEPT_RUNNING, "fail", reason, tuple(map(agent.ref, events)))
    return None


def _findings(agent: AgentActions) -> Iterator[tuple[str, list[Event]]]:
    run = agent.analysis
    if run.log.closing is None:
        events = list(run.events("stall", "stall_end", "session_start"))
        if events and events[-1].type == "stall":
            yield from _stalled(agent, events[-1])
        yield from _exited(agent)
    for error in run.events("hook_error", phase="experiment"):
        if "StackOverflowError" in error.data["error"]:
            yield from _built(agent, error, "The server's stack overflowed")


def _stalled(agent: AgentActions, stall: Event) -> Iterator[tuple[str, list[Event]]]:
    data = stall.data
    what = f"The server died of {data['error']}" if data["error"] else "The server stalled"
    if not agent.caused(stall):
        if data["in"] != "probe":
            yield from _built(agent, stall, what)
    elif data["in"] == "probe":
        place = ", ".join(filter(None, (data["callback"], data["line"])))
        yield f"{what} in the agent's probe {data['probe']} ({place}).", [stall]
    else:
        call = agent.analysis.origin(stall.seq).root
        yield f"{what} in the agent's call {_named(agent, call)}.", [stall, call]


def _built(agent: AgentActions, event: Event, what: str) -> Iterator[tuple[str, list[Event]]]:
    calls = (call for call in agent.events("call") if call.seq < event.seq and call.data["writes"])
    edits = [call for call in calls if call.data["op"] not in _ONLY_OPERATE]
    # Loading a probe changes no block, but the probe may have left threads running.
    edits.sort(key=lambda call: not call.data["op"].startswith("probe."))
    if edits:
        last = _named(agent, edits[-1])
        yield f"{what} under what the agent built, last by its call {last}.", [event, edits[-1]]


def _exited(agent: AgentActions) -> Iterator[tuple[str, list[Event]]]:
    """A probe that halts the JVM leaves no record, but its code shows that it can."""
    for load in agent.events("probe_load"):
        if load.data.get("can_exit"):
            reason = f"The server ended under the agent's probe {load.data['name']}"
            yield f"{reason}, which calls System.exit, Runtime.exit or Runtime.halt.", [load]


def _named(agent: AgentActions, call: Event) -> str:
    commands = (it for it in agent.events("command") if it.during == call.data["id"])
    command = next(commands, None)
    return f"{describe(call)} (`{command.data['command'][:200]}`)" if command else describe(call)
