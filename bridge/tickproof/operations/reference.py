"""Writes docs/operations.md: `python -m tickproof.operations.reference docs/operations.md`."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from tickproof.files import write_atomic
from tickproof.operations import catalog
from tickproof.operations.declarations import declarations
from tickproof.operations.mcp.tool_table import TOOLS
from tickproof.operations.operation import Operation
from tickproof.operations.params import Param
from tickproof.operations.results import described, shapes

_INTRODUCTION = """# Operations

<!-- Generated: python -m tickproof.operations.reference docs/operations.md -->

Every operation is a command: `run.open` is `tickproof run open`, and the parameter `look_at` is
`--look-at`. A parameter in *italics* is given without its name. A `pos` is three integers and a
`point` three numbers. JSON comes from a file, from `-` for stdin, or inline. A capitalised
type in a result is one of the [shapes](#shapes), and `[]` makes a list.

Every command takes `--json`, and one that needs a lab takes `--lab`. A *server operation* is also a
method of the [protocol](protocol.md) and returns a receipt. [Agents](agents.md) has the MCP set-up.
"""
_SHARED_BY = 3
"""An option that this many operations have alike is described once."""
_KEPT_IN_PLACE = {"opposite"}
"""It makes sense only under its `corner`."""

Rows = dict[str, str]
"""Each parameter's name and its row in a table."""


def reference_page() -> str:
    """Every operation, as Markdown."""
    groups = catalog.by_group()
    shared = _shared_rows(each for operations in groups.values() for each in operations)
    lines = [_INTRODUCTION, "| Group | Operations |", "|---|---|"]
    for title, operations in groups.items():
        links = (f"[{each.name}](#{each.name.replace('.', '')})" for each in operations)
        lines.append(f"| {title} | {', '.join(links)} |")
    lines += ["", "## Shared parameters", *_table(shared.values())]
    for title, operations in groups.items():
        lines += ["", f"## {title}"]
        for operation in operations:
            lines += _section(operation, shared)
    lines += ["", "## Protocol only"]
    for name, declared in declarations().items():
        if name not in catalog.names():
            lines += [
                "",
                f"### {name}",
                "",
                f"{declared.doc} Returns {described(declared.result)}.",
            ]
            lines += _table(_rows(declared.params).values())
    lines += ["", "## Shapes", "", "These objects occur in results.", ""]
    lines += (f"- **{name}**: {described(shape)}." for name, shape in shapes().items())
    return "\n".join(lines) + "\n"


def _shared_rows(operations: Iterable[Operation]) -> Rows:
    uses = Counter(
        (name, row)
        for operation in operations
        for name, row in _rows(operation.params).items()
        if name in operation.params.keys() - _KEPT_IN_PLACE
        and not operation.params[name].positional
    )
    # Of two meanings of one name the commoner comes last, and is kept.
    common = {name: row for (name, row), n in reversed(uses.most_common()) if n >= _SHARED_BY}
    return dict(sorted(common.items()))


def _section(operation: Operation, shared: Rows) -> Iterator[str]:
    rows = _rows(operation.params)
    common = [name for name, row in rows.items() if shared.get(name) == row]
    text = [*operation.doc.split(), *_facts(operation)]
    if common:
        text.append(f"Takes the [shared](#shared-parameters) {_listed(common)}.")
    examples = _listed(f"tickproof {example}" for example in operation.examples)
    yield from ("", f"### {operation.name}", "", " ".join(text), "", f"For example: {examples}")
    yield from ("", f"Returns {described(operation.result)}.")
    yield from _table(row for name, row in rows.items() if name not in common)


def _facts(operation: Operation) -> Iterator[str]:
    yield "Writes." if operation.writes else "Changes no world."
    if declared := declarations().get(operation.name):
        yield f"Server operation, {'open' if declared.agent else 'closed'} to agents by default."
        if not declared.params.keys() <= operation.params.keys():
            taken, given = _listed(declared.params), described(declared.result)
            yield f"The protocol's method takes {taken}, and returns {given}."
    for tool in TOOLS:
        for action, each in tool.actions.items():
            if each.name == operation.name:
                yield f"MCP: `{tool.name}`" + (
                    "." if action == tool.name else f", action `{action}`."
                )


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _table(rows: Iterable[str]) -> list[str]:
    body = list(rows)
    head = ["", "| Parameter | Type | Bounds | Default | Meaning |", "|---|---|---|---|---|"]
    return head + body if body else []


def _rows(params: dict[str, Param], prefix: str = "") -> Rows:
    rows = {}
    for name, param in params.items():
        shown = f"*`{name}`*" if param.positional else f"`{prefix}{name.rstrip('_')}`"
        kind = f"list of {param.item.type}" if param.item else param.type
        default = "" if param.default is None else f"`{json.dumps(param.default)}`"
        cells = [shown, kind, param.bounds, "required" if param.required else default, param.doc]
        rows[prefix + name] = "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
        if param.item:
            rows |= _rows(param.item.fields, f"{name}[].")
    return rows


if __name__ == "__main__":
    write_atomic(Path(sys.argv[1]), reference_page())
