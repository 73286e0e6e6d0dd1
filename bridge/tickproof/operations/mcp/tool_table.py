"""The MCP tools. Models choose well among about twenty, so prefer a new action to a new tool."""

from tickproof.operations.mcp.tool import Tool

_PAGE = {"total": "integer", "next_offset": "integer?", "note": "string", "file": "string"}
_POSE = {"name": "string", "uuid": "string", "pos": "array", "view": "object"}


def _alone(name: str) -> dict[str, str]:
    return {name: name}


TOOLS = (
    Tool(
        "state",
        _alone("state"),
        {"engine": "string", "time": "integer", "frozen": "boolean", "operators": "array"},
        "Call this first.",
    ),
    Tool(
        "blocks",
        _alone("blocks"),
        {**_PAGE, "palette": "array", "blocks": "array"},
        "With no box it shows the whole machine. A picture is the quickest way to see its shape.",
        image="picture",
    ),
    Tool("entities", _alone("entities"), {**_PAGE, "order_hash": "string", "entities": "array"}),
    Tool("containers", _alone("containers"), {**_PAGE, "containers": "array"}),
    Tool(
        "players",
        {"players": "players", "player": "player", "chat": "chat", "sender": "chat.context"},
        {**_POSE, "players": "array", "found": "boolean", "messages": "array", "status": "string"},
    ),
    Tool(
        "use",
        {"use": "use", "attack": "attack"},
        {"before": "string", "after": "string", "reacted": "boolean"},
        "In a frozen world the machine moves only once you `step`.",
    ),
    Tool(
        "step",
        _alone("step"),
        {"ticks": "integer", "stopped": "string", "changes": "object"},
        "20 ticks are one second of game time.",
    ),
    Tool("clock", {"freeze": "freeze", "unfreeze": "unfreeze"}, {"frozen": "boolean"}),
    Tool(
        "cmd",
        _alone("cmd"),
        {"messages": "array", "success": "boolean", "result": "integer"},
        "A Minecraft command. Changing a machine by command does not count as operating it.",
    ),
    Tool(
        "operator",
        {
            "aim": "operator.aim",
            "spawn": "operator.spawn",
            "remove": "operator.remove",
            "say": "say",
        },
        _POSE,
    ),
    Tool("place", _alone("place"), {"placed": "integer", "uuids": "array"}),
    Tool(
        "batch",
        _alone("batch"),
        {"results": "array"},
        'Each call is like {"op": "use", "args": {"pos": [1, 2, 3]}}. It cannot hold `step`.',
    ),
    Tool(
        "probe",
        {name: f"probe.{name}" for name in ("new", "load", "read", "list", "unload")},
        {"source": "string", "status": "string", "next": "integer", "probes": "array"},
        "A probe sees every tick, so it catches what is gone before you can look. Get the API "
        "from `new`, `load` your `code` before you operate the machine, and `read` afterwards.",
    ),
    Tool("answer", _alone("answer"), {"seq": "integer", "sha256": "string"}, commits=True),
    Tool("events", _alone("events"), {"events": "array", "next": "integer", "more": "boolean"}),
    Tool("why", _alone("why"), {"chain": "array", "origin": "string", "call": "string?"}),
    Tool(
        "snapshot",
        {name: name for name in ("snapshot", "restore", "fork", "diff")},
        {"file": "string", "order_hash": "string", "verdict": "string", "reason": "string"},
        "A snapshot keeps the entities' tick order, which a save loses.",
    ),
    Tool(
        "run",
        {
            "mark": "mark",
            "open": "run.open",
            "phase": "phase",
            "close": "run.close",
            "verify": "verify",
        },
        {"seq": "integer", "dir": "string", "digest": "string?", "verdict": "string"},
    ),
    Tool(
        "lab",
        {
            "list": "labs",
            **{name: name for name in ("fixtures", "task", "up", "init", "validate")},
            **{name: name for name in ("logs", "restart", "down")},
        },
        {"labs": "array", "lab": "string", "engine": "string", "verdict": "string"},
        "To get a machine to work on: `up`, then `init`. Take it `down` when you are done.",
    ),
)
