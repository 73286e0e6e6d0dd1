"""Finds operations by name, importing only the module that is asked for."""

import importlib

from tickproof.operations.declarations import declarations
from tickproof.operations.operation import DECLARED, Operation
from tickproof.operations.server import forwarded

GROUPS = {
    "start": "Try it",
    "fixtures": "Fixtures",
    "labs": "Labs",
    "look": "Look",
    "act": "Act",
    "follow": "Follow",
    "probes": "Probes",
    "state": "Snapshots and files",
    "evidence": "Evidence",
    "acceptance": "Acceptance",
    "tools": "Tools",
}

# Each bridge operation and its module in `commands`. One that has the name of a server
# operation takes its place. A front end's own commands are given by their module's full name.
MODULES = {
    "demo": "demo",
    "doctor": "doctor",
    "snapshot": "snapshots",
    "restore": "snapshots",
    "fork": "snapshots",
    "diff": "diff",
    "nbt": "nbt_file",
    "fixtures": "fixtures",
    "task": "fixtures",
    "fetch": "fixtures",
    "up": "fixtures",
    "init": "fixtures",
    "validate": "fixtures",
    "challenge": "fixtures",
    "fixture.import": "fixture_import",
    "labs": "labs",
    "logs": "labs",
    "restart": "labs",
    "down": "labs",
    "attach": "labs",
    "clean": "storage",
    "jar.build": "jar",
    "jar.deploy": "jar",
    "jar.list": "jar",
    "jar.remove": "jar",
    "run.open": "runs",
    "run.close": "runs",
    "runs": "storage",
    "blocks": "listings",
    "entities": "listings",
    "containers": "listings",
    "place": "building",
    "build": "plots",
    "build.try": "plots",
    "judge": "plots",
    "events": "events",
    "probe.new": "probes",
    "probe.build": "probes",
    "probe.load": "probes",
    "probe.read": "probes",
    "token.grant": "tokens",
    "verify": "verify",
    "run.why": "verify",
    "run.import": "transcripts",
    "run.pack": "review",
    "review": "review",
    "preflight": "evaluation",
    "eval": "evaluation",
    "run.deploy": "evaluation",
    "report": "report",
    "gate.run": "gate",
    "gate.check": "gate",
    "gate.list": "gate",
    "suite": "suite",
    "replay": "suite",
    "test": "testing",
    "conform": "conform",
    "conform.record": "conform",
    "mcp": "tickproof.cli.front_ends",
    "skill": "tickproof.cli.front_ends",
    "completion": "tickproof.cli.front_ends",
}

# `events --follow` stands in for a subscription, and `snapshot` and `restore` for a transfer.
_PROTOCOL_ONLY = {"subscribe", "unsubscribe", "transfer.get", "transfer.put"}


def names() -> list[str]:
    """Every operation's name."""
    return [
        name for name in dict.fromkeys([*declarations(), *MODULES]) if name not in _PROTOCOL_ONLY
    ]


def find(name: str) -> Operation:
    """The operation of one of `names()`."""
    if name not in MODULES:
        return forwarded(declarations()[name])
    module = MODULES[name]
    importlib.import_module(module if "." in module else f"tickproof.operations.commands.{module}")
    return DECLARED[name]


def by_group() -> dict[str, list[Operation]]:
    """Every operation, under its group's title."""
    operations = [find(name) for name in names()]
    grouped = {
        title: [each for each in operations if each.group == group]
        for group, title in GROUPS.items()
    }
    return {title: members for title, members in grouped.items() if members}
