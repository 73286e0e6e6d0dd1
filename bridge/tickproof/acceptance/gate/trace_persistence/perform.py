"""Solves the task with every kind of tool, and has `verify` look at damaged copies."""

import shutil
from collections.abc import Callable

from tickproof.acceptance.gate import trace_persistence as names
from tickproof.acceptance.gate.context import GateContext, performs
from tickproof.formats.gate import SOURCE
from tickproof.formats.run import AUDIT, TRACE
from tickproof.formats.trace import Trace
from tickproof.tasks.observe.agents.reference import PROBE, Reference, logger_jar, logger_of


@performs(names.NAME)
def perform(context: GateContext) -> None:
    """Trace the tools as a harness does. The CLI and MCP trace their own server calls."""
    out, fixture, lab = context.out, context.fixture, context.labs[SOURCE]
    with context.run(SOURCE, names.RUN) as client:
        trace = Trace(lab.runs()[-1] / TRACE)

        def use(tool: str, op: str, subject: object, work: Callable[[], str]) -> None:
            trace.call(tool, op, {"subject": str(subject)}, actor="agent", tool=tool)
            trace.result(tool, value=work())

        source, jar = fixture.file(logger_of(fixture).file), out.dir / f"{PROBE}.jar"
        loading = ("probe", "load", jar, "--lab", lab.name)
        use("source", "read", source.name, lambda: source.read_text("utf-8", "replace"))
        use("file", "write", jar.name, lambda: out.write(jar.name, logger_jar(fixture)).name)
        use("terminal", "run", "probe load", lambda: out.command(names.TERMINAL, *loading).stdout)
        use("mcp", "call", "state", lambda: context.mcp(names.MCP, "state", {"lab": lab.name}))
        agent = Reference(client, fixture)
        agent.operate()
        agent.answer(agent.conclude(agent.read()))
        client.call("probe.unload", {"name": PROBE})
    context.copy(names.RUN, names.TRACE_MISSING).trace_path.unlink()
    shutil.rmtree(context.copy(names.RUN, names.AUDIT_MISSING).dir / AUDIT)
    for name in (names.TRACE_MISSING, names.AUDIT_MISSING):
        out.command(name, "verify", out.dir / name)
