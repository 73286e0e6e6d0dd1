"""The rules of `trace_persistence`."""

from tickproof.acceptance.gate import trace_persistence as names
from tickproof.acceptance.gate.framework import GateBundle, GateCheck, receipted
from tickproof.evidence.rules import require

CHECK = GateCheck(names.NAME, "Every kind of call is traced, and joined by its receipt.")

_TOOLS = {"terminal", "file", "source", "mcp", "server"}


@CHECK.rule
def every_tool(gate: GateBundle) -> str:
    """The trace has terminal, file, source, MCP and server calls, each with an id of its own."""
    calls = list(gate.intact(names.RUN).calls())
    done = {call.request.tool for call in calls if call.result and call.result.status == "ok"}
    require(done >= _TOOLS, f"The trace has no call of {', '.join(sorted(_TOOLS - done))}.")
    require(len({call.request.id for call in calls}) == len(calls), "A call's id is used twice.")
    return f"{len(calls)} calls of {len(_TOOLS)} kinds of tool, each with its own id and result."


@CHECK.rule
def front_ends_joined(gate: GateBundle) -> None:
    """What the command line and MCP returned carries receipts that the audit log bears out."""
    run = gate.intact(names.RUN)
    for name in (names.TERMINAL, names.MCP):
        receipted(run, gate.printed(name))


@CHECK.rule
def events_joined(gate: GateBundle) -> str:
    """Every event of the experiment leads to a call by its causes, not by nearness in time."""
    require(any(gate.passing(names.RUN).outputs()), "The machine did nothing to be joined.")
    return gate.run(names.RUN).check("joins").reason


@CHECK.control("trace")
def trace_missing(gate: GateBundle) -> str:
    """Without its trace, `verify` exits with an error."""
    return _noticed(gate, names.TRACE_MISSING, "trace")


@CHECK.control("chain")
def audit_missing(gate: GateBundle) -> str:
    """Without its audit log, `verify` exits with an error."""
    return _noticed(gate, names.AUDIT_MISSING, "chain")


def _noticed(gate: GateBundle, name: str, by: str) -> str:
    said, check = gate.refusal(name), gate.run(name).check(by)
    require(check.status != "pass", f"`{by}` passes on the damaged copy.")
    require(check.reason in said, "`verify` failed for another reason.")
    return check.reason
