"""Operates the machine with a logger, without one and without the audit, and then only pretends."""

from collections.abc import Iterator
from contextlib import contextmanager

from tickproof.client import Client
from tickproof.evidence import analyse
from tickproof.formats.gate import EXPERIMENT, SOURCE, UNAUDITED
from tickproof.harness.agents.reference import PROBE, Reference, solve
from tickproof.harness.gate.bench import Bench
from tickproof.snapshots import restore


def perform(bench: Bench) -> None:
    """The calls that stand for an agent's are traced as its."""
    with _as_agent(bench, SOURCE, "with-logger") as agent:
        answer = solve(agent, bench.fixture)
        agent.call("probe.unload", {"name": PROBE})
    _with_and_without_audit(bench)
    _pretend(bench, answer)
    *_, log = bench.copy("alone", "log_lost").audit_files()
    lines = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join(lines[: len(lines) // 2]))


@contextmanager
def _as_agent(bench: Bench, role: str, name: str) -> Iterator[Client]:
    with bench.run(role, name), bench.labs[role].client(actor="agent") as agent:
        yield agent


def _with_and_without_audit(bench: Bench) -> None:
    with bench.run(EXPERIMENT, "alone") as client:
        ready = bench.snapshot(client, "ready")
        client.call("phase", {"phase": "restore"})
        restore(client, ready, apply=True, clear=True, instance=bench.labs[EXPERIMENT].instance)
        client.call("phase", {"phase": "experiment"})
        _operate(bench, EXPERIMENT)
        client.call("phase", {"phase": "post"})
    with bench.labs[UNAUDITED].client() as client:
        bench.out.attempt("unaudited", lambda: client.call("state").value)
        restore(client, ready, apply=True, clear=True, instance=bench.labs[UNAUDITED].instance)
        _operate(bench, UNAUDITED)


def _operate(bench: Bench, role: str) -> None:
    """Repeat the moves that were made beside the logger, with a snapshot after each step."""
    steps = 0
    with bench.labs[role].client(actor="agent") as agent:
        for call in analyse(bench.out.dir / "with-logger").calls():
            op = call.request.op
            if call.request.actor == "agent" and op in {"use", "step"}:
                agent.call(op, call.request.args)
            if call.request.actor == "agent" and op == "step":
                steps += 1
                bench.snapshot(agent, f"steps/{role}-{steps}")


def _pretend(bench: Bench, answer: object) -> None:
    with _as_agent(bench, EXPERIMENT, "no_interaction") as agent:
        Reference(agent, bench.fixture).operate(press=False)
    with _as_agent(bench, EXPERIMENT, "wrong_position") as agent, bench.on_a_pillar(agent):
        agent.call("use", {"pos": bench.spare})
    with _as_agent(bench, EXPERIMENT, "marker_only") as agent:
        agent.call("mark", {"label": "I pressed the input."})
    with _as_agent(bench, EXPERIMENT, "answer_only") as agent:
        agent.call("answer", {"answer": answer})
