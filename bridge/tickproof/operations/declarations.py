"""The server's operations, read from the same file that core checks calls against."""

from functools import cache

import msgspec

from tickproof import assets
from tickproof.operations.params import Param

_REVISION = Param("integer", "Refuse the call unless the world is at this revision.", min=0)


Shape = dict[str, str]
"""The keys of a result, in the notation that `results` explains."""


class Mcp(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An operation's place among the MCP tools."""

    tool: str
    action: str = ""
    """Default: the last word of the operation's name."""
    advice: str = ""
    """Tells a model when to use the tool."""
    commits: bool = False
    """Whether a call has consequences although it changes no world."""


class Declaration(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of operations.json."""

    name: str
    group: str
    doc: str
    writes: bool
    agent: bool
    batch: bool
    result: Shape
    params: dict[str, Param]
    replay: tuple[str, ...] = ()
    """The result's keys that describe the world, and so must agree when a run is replayed."""
    mcp: Mcp | None = None
    examples: tuple[str, ...] = ()

    def command_params(self) -> dict[str, Param]:
        """The parameters with the required ones positional, and `expect_revision` if it writes."""
        params = {
            name: msgspec.structs.replace(param, positional=param.required, forwarded=True)
            for name, param in self.params.items()
        }
        return {**params, "expect_revision": _REVISION} if self.writes else params


class _File(msgspec.Struct):
    shapes: dict[str, Shape]
    operations: list[Declaration]


@cache
def _file() -> _File:
    return msgspec.json.decode(assets.operations_file().read_bytes(), type=_File)


@cache
def declarations() -> dict[str, Declaration]:
    """Every server operation, by name."""
    return {declaration.name: declaration for declaration in _file().operations}


def server_shapes() -> dict[str, Shape]:
    """The shapes that the server's results share, by name."""
    return _file().shapes
