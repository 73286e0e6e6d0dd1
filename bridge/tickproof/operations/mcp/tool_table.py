"""The MCP tools. Models choose well among about twenty, so prefer a new action to a new tool."""

from collections.abc import Iterator

from tickproof.operations import catalog
from tickproof.operations.mcp.tool import Tool
from tickproof.operations.operation import Operation


def _declared_tools() -> Iterator[Tool]:
    tools: dict[str, dict[str, Operation]] = {}
    for operation in map(catalog.find, catalog.names()):
        if mcp := operation.mcp:
            action = mcp.action or operation.name.rpartition(".")[2]
            tools.setdefault(mcp.tool, {})[action] = operation
    return (Tool(name, actions) for name, actions in tools.items())


TOOLS = tuple(_declared_tools())
