"""Operates the machine with a logger, without one, and with the audit off. Then fakes a press."""

from collections.abc import Iterator
from contextlib import contextmanager

from tickproof.acceptance.gate import independent_test_mod as names
from tickproof.acceptance.gate.context import GateContext, performs
from tickproof.client import Client
from tickproof.formats.gate import EXPERIMENT, SOURCE, UNAUDITED
from tickproof.snapshots import restore
from tickproof.tasks.observe.agents.reference import PROBE, Reference, solve
from tickproof.tasks.run import TaskRun


@performs(names.NAME)
def perform(context: GateContext) -> None:
    """The calls that imitate an agent are traced under the actor `agent`."""
    with _as_agent(context, SOURCE, names.WITH_LOGGER) as agent:
        answer = solve(agent, context.fixture)
        agent.call("probe.unload", {"name": PROBE})
    _with_and_without_audit(context)
    _pretend(context, answer)
    *_, log = context.copy(names.ALONE, names.LOG_LOST).audit_files()
    lines = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join(lines[: len(lines) // 2]))


@contextmanager
def _as_agent(context: GateContext, role: str, name: str) -> Iterator[Client]:
    with context.run(role, name), context.labs[role].client(actor="agent") as agent:
        yield agent


def _with_and_without_audit(context: GateContext) -> None:
    with context.run(EXPERIMENT, names.ALONE) as client:
        ready = context.snapshot(client, "ready.jsonl")
        client.call("phase", {"phase": "restore"})
        restore(client, ready, apply=True, clear=True, instance=context.labs[EXPERIMENT].instance)
        client.call("phase", {"phase": "experiment"})
        _operate(context, EXPERIMENT)
        client.call("phase", {"phase": "post"})
    with context.labs[UNAUDITED].client() as client:
        context.out.attempt(names.UNAUDITED_STATE, lambda: client.call("state").value)
        restore(client, ready, apply=True, clear=True, instance=context.labs[UNAUDITED].instance)
        _operate(context, UNAUDITED)


def _operate(context: GateContext, role: str) -> None:
    """Repeat the moves that were made beside the logger, with a snapshot after each step."""
    steps = 0
    with context.labs[role].client(actor="agent") as agent:
        for call in TaskRun.read(context.out.dir / names.WITH_LOGGER).calls():
            op = call.request.op
            if call.request.actor == "agent" and op in {"use", "step"}:
                agent.call(op, call.request.args)
            if call.request.actor == "agent" and op == "step":
                steps += 1
                context.snapshot(agent, names.STEP.format(role=role, step=steps))


def _pretend(context: GateContext, answer: object) -> None:
    with _as_agent(context, EXPERIMENT, names.NO_INTERACTION) as agent:
        Reference(agent, context.fixture).operate(press=False)
    with _as_agent(context, EXPERIMENT, names.WRONG_POSITION) as agent, context.on_a_pillar(agent):
        agent.call("use", {"pos": context.spare})
    with _as_agent(context, EXPERIMENT, names.MARKER_ONLY) as agent:
        agent.call("mark", {"label": "I pressed the input."})
    with _as_agent(context, EXPERIMENT, names.ANSWER_ONLY) as agent:
        agent.call("answer", {"answer": answer})
