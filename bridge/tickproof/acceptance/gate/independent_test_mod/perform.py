"""Operates the machine with a logger, without one and without the audit, and then only pretends."""

from collections.abc import Iterator
from contextlib import contextmanager

from tickproof.acceptance.gate.context import GateContext
from tickproof.client import Client
from tickproof.formats.gate import EXPERIMENT, SOURCE, UNAUDITED
from tickproof.snapshots import restore
from tickproof.tasks.observe.agents.reference import PROBE, Reference, solve
from tickproof.tasks.run import TaskRun


def perform(context: GateContext) -> None:
    """The calls that stand for an agent's are traced as its."""
    with _as_agent(context, SOURCE, "with-logger") as agent:
        answer = solve(agent, context.fixture)
        agent.call("probe.unload", {"name": PROBE})
    _with_and_without_audit(context)
    _pretend(context, answer)
    *_, log = context.copy("alone", "log_lost").audit_files()
    lines = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join(lines[: len(lines) // 2]))


@contextmanager
def _as_agent(context: GateContext, role: str, name: str) -> Iterator[Client]:
    with context.run(role, name), context.labs[role].client(actor="agent") as agent:
        yield agent


def _with_and_without_audit(context: GateContext) -> None:
    with context.run(EXPERIMENT, "alone") as client:
        ready = context.snapshot(client, "ready")
        client.call("phase", {"phase": "restore"})
        restore(client, ready, apply=True, clear=True, instance=context.labs[EXPERIMENT].instance)
        client.call("phase", {"phase": "experiment"})
        _operate(context, EXPERIMENT)
        client.call("phase", {"phase": "post"})
    with context.labs[UNAUDITED].client() as client:
        context.out.attempt("unaudited", lambda: client.call("state").value)
        restore(client, ready, apply=True, clear=True, instance=context.labs[UNAUDITED].instance)
        _operate(context, UNAUDITED)


def _operate(context: GateContext, role: str) -> None:
    """Repeat the moves that were made beside the logger, with a snapshot after each step."""
    steps = 0
    with context.labs[role].client(actor="agent") as agent:
        for call in TaskRun.read(context.out.dir / "with-logger").calls():
            op = call.request.op
            if call.request.actor == "agent" and op in {"use", "step"}:
                agent.call(op, call.request.args)
            if call.request.actor == "agent" and op == "step":
                steps += 1
                context.snapshot(agent, f"steps/{role}-{steps}")


def _pretend(context: GateContext, answer: object) -> None:
    with _as_agent(context, EXPERIMENT, "no_interaction") as agent:
        Reference(agent, context.fixture).operate(press=False)
    with _as_agent(context, EXPERIMENT, "wrong_position") as agent, context.on_a_pillar(agent):
        agent.call("use", {"pos": context.spare})
    with _as_agent(context, EXPERIMENT, "marker_only") as agent:
        agent.call("mark", {"label": "I pressed the input."})
    with _as_agent(context, EXPERIMENT, "answer_only") as agent:
        agent.call("answer", {"answer": answer})
