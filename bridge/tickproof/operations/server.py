"""Server operations that the bridge only passes on."""

from typing import Any

from tickproof.operations.context import Context
from tickproof.operations.declarations import Declaration
from tickproof.operations.display import Document, fields
from tickproof.operations.operation import Operation, by_verdict
from tickproof.operations.views import VIEWS


def forwarded(declaration: Declaration) -> Operation:
    """The operation that sends its arguments to the server as they are."""
    name = declaration.name

    def send(context: Context, /, **args: Any) -> Document:
        return context.call(name, args)

    return Operation(
        name=name,
        group=declaration.group,
        doc=declaration.doc,
        params=declaration.command_params(),
        writes=declaration.writes,
        needs="connection",
        function=send,
        result={**declaration.result, "receipt": "Receipt"},
        examples=declaration.examples or [name.replace(".", " ")],
        mcp=declaration.mcp,
        show=VIEWS.get(name, fields),
        exit_code=_exit_code,
    )


def _exit_code(result: Document) -> int:
    """A failed command, a missing player or an unfinished script is no error, but exits with 1."""
    failed = False in (result.get("success"), result.get("found"))
    is_unfinished = "history" in result and result["stopped"] in {"unmet", "ticks"}
    return 1 if failed or is_unfinished else by_verdict(result)
