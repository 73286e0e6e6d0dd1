"""Every kind of call is traced, and every event is joined to a call by proof."""

NAME = "trace_persistence"

RUN = "run"
TERMINAL, MCP = "terminal", "mcp"
TRACE_MISSING, AUDIT_MISSING = "trace_missing", "audit_missing"
