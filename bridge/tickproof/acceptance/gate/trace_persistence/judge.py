"""Every kind of call is traced, and every event is joined to a call by proof."""

from tickproof.acceptance.gate.framework import Gate, GateCheck, receipted
from tickproof.evidence.rules import require

CHECK = GateCheck("trace_persistence", "Every kind of call is traced, and joined by its receipt.")

_TOOLS = {"terminal", "file", "source", "mcp", "server"}


@CHECK.part
def every_tool(gate: Gate) -> str:
    """The trace has terminal, file, source, MCP and server calls, each with an id of its own."""
    calls = list(gate.intact("run").calls())
    done = {call.request.tool for call in calls if call.result and call.result.status == "ok"}
    require(done >= _TOOLS, f"The trace has no call of {', '.join(sorted(_TOOLS - done))}.")
    require(len({call.request.id for call in calls}) == len(calls), "A call's id is used twice.")
    return f"{len(calls)} calls of {len(_TOOLS)} kinds of tool, each with its own id and result."


@CHECK.part
def front_ends_joined(gate: Gate) -> None:
    """What the command line and MCP returned carries receipts that the audit log bears out."""
    run = gate.intact("run")
    for name in ("terminal", "mcp"):
        receipted(run, gate.printed(name))


@CHECK.part
def events_joined(gate: Gate) -> str:
    """Every event of the experiment leads to a call by its causes, not by nearness in time."""
    require(any(gate.passing("run").outputs()), "The machine did nothing to be joined.")
    return gate.run("run").check("joins").reason


@CHECK.control("trace")
def trace_missing(gate: Gate) -> str:
    """Without its trace, `verify` exits with an error."""
    return _noticed(gate, "trace_missing", "trace")


@CHECK.control("chain")
def audit_missing(gate: Gate) -> str:
    """Without its audit log, `verify` exits with an error."""
    return _noticed(gate, "audit_missing", "chain")


def _noticed(gate: Gate, name: str, by: str) -> str:
    said, check = gate.refusal(name), gate.run(name).check(by)
    require(check.status != "pass", f"`{by}` passes on the damaged copy.")
    require(check.reason in said, "`verify` failed for another reason.")
    return check.reason
