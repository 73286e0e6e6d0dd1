"""Writes docs/operations.md: `python -m tickproof.operations.reference docs/operations.md`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from tickproof.files import write_atomic
from tickproof.operations import catalog
from tickproof.operations.declarations import declarations
from tickproof.operations.frame import Operation
from tickproof.operations.params import Param
from tickproof.operations.toolbox import TOOLS

_INTRODUCTION = """# Operations

<!-- Generated: python -m tickproof.operations.reference docs/operations.md -->

Every operation is a command: `run.open` is `tickproof run open`, and the parameter `look_at` is
`--look-at`. A parameter in *italics* is given without its name. A `pos` is three integers and a
`point` three numbers. JSON comes from a file, from `-` for stdin, or inline.

Every command takes `--json`, and one that needs a lab takes `--lab`. A *server operation* is also a
method of the [protocol](protocol.md) and returns a receipt. [Agents](agents.md) has the MCP set-up.
"""


def reference_page() -> str:
    """Every operation, as Markdown."""
    groups = catalog.by_group()
    lines = [_INTRODUCTION, "| Group | Operations |", "|---|---|"]
    for title, operations in groups.items():
        links = (f"[{each.name}](#{each.name.replace('.', '')})" for each in operations)
        lines.append(f"| {title} | {', '.join(links)} |")
    for title, operations in groups.items():
        lines += ["", f"## {title}"]
        for operation in operations:
            lines += _section(operation)
    lines += ["", "## Protocol only"]
    for name, declared in declarations().items():
        if name not in catalog.names():
            lines += ["", f"### {name}", "", declared.doc, "", f"Returns {declared.returns}."]
            lines += _table(declared.params)
    return "\n".join(lines) + "\n"


def _section(operation: Operation) -> Iterator[str]:
    yield from ("", f"### {operation.name}", "", operation.doc, "", " ".join(_facts(operation)))
    yield from _table(operation.params)
    yield from ("", "```sh", *(f"tickproof {example}" for example in operation.examples), "```")


def _facts(operation: Operation) -> Iterator[str]:
    yield "Writes." if operation.writes else "Changes no world."
    if declared := declarations().get(operation.name):
        yield f"Server operation, {'open' if declared.agent else 'closed'} to agents by default."
        if declared.params.keys() <= operation.params.keys():
            yield f"Returns `{declared.returns}`."
    for tool in TOOLS:
        for action, name in tool.actions.items():
            if name == operation.name:
                yield f"MCP: `{tool.name}`" + (
                    "." if action == tool.name else f", action `{action}`."
                )
    if declared and not declared.params.keys() <= operation.params.keys():
        taken = ", ".join(f"`{name}`" for name in declared.params)
        yield f"The protocol's method takes {taken}, and returns `{declared.returns}`."


def _table(params: dict[str, Param]) -> Iterator[str]:
    if params:
        yield from (
            "",
            "| Parameter | Type | Bounds | Default | Meaning |",
            "|---|---|---|---|---|",
        )
        yield from _rows(params, "")


def _rows(params: dict[str, Param], prefix: str) -> Iterator[str]:
    for name, param in params.items():
        shown = f"*`{name}`*" if param.positional else f"`{prefix}{name}`"
        kind = f"list of {param.item.type}" if param.item else param.type
        default = "" if param.default is None else f"`{json.dumps(param.default)}`"
        cells = [shown, kind, param.bounds, "required" if param.required else default, param.doc]
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
        if param.item:
            yield from _rows(param.item.fields, f"{name}[].")


if __name__ == "__main__":
    write_atomic(Path(sys.argv[1]), reference_page())
