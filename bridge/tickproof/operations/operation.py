"""What an operation is, and the decorator that declares one of the bridge's own."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import Any, Literal, TypeVar, get_args

import msgspec

from tickproof.errors import TickproofError
from tickproof.operations.context import Context
from tickproof.operations.declarations import Mcp, Shape, declarations
from tickproof.operations.display import Document, Show, fields
from tickproof.operations.params import Param, params_of

Function = TypeVar("Function", bound=Callable[..., object])
Needs = Literal["nothing", "lab", "connection"]

DECLARED: "dict[str, Operation]" = {}
"""The bridge operations whose modules have been imported."""

_WITH_USERS_CALLS = {"batch", "timeline"}
_OLDER_SERVER = (
    "The server seems to run an earlier Tickproof. "
    "`tickproof restart` starts a lab on this one; an attached server needs the new jar."
)


class ExitCode(IntEnum):
    """The exit code for each word that a result may give as its verdict."""

    PASS = READY = OK = DRY_RUN = 0
    FAIL = 1
    BLOCKED = PENDING = INCOMPLETE = UNVERIFIED = 3


def by_verdict(result: Document) -> int:
    """Return a result's exit code. With no verdict it passes, and with any other word it fails."""
    word = str(result.get("verdict", "pass")).upper().replace("-", "_")
    return ExitCode.__members__.get(word, ExitCode.FAIL).value


def as_user_error(error: TickproofError | OSError) -> TickproofError:
    """A full disk or a folder that may not be written is reported as an error, not as a bug."""
    if isinstance(error, TickproofError):
        return error
    place = f": {error.filename2 or error.filename}" if error.filename else ""
    return TickproofError(f"{error.strerror or error}{place}", code="os_error")


def error_document(error: TickproofError) -> Document:
    """An error as JSON. A refusal keeps its receipt, and a lost call its id."""
    details = {"code": error.code, "message": error.message, "fix": error.fix}
    extras = {key: value for key in ("receipt", "call_id") if (value := getattr(error, key, None))}
    return {"error": msgspec.to_builtins(getattr(error, "data", {}) | details | extras)}


class Operation(msgspec.Struct, frozen=True):
    """Something that a user can ask for. A dot in its name makes a command group."""

    name: str
    group: str
    doc: str
    params: dict[str, Param]
    writes: bool
    needs: Needs
    function: Callable[..., object]
    result: Shape
    examples: Sequence[str]
    mcp: Mcp | None = None
    show: Show = fields
    exit_code: Callable[[Document], int] = by_verdict

    @property
    def summary(self) -> str:
        """The description's first paragraph, on one line."""
        return " ".join(self.doc.partition("\n\n")[0].split())

    def run(self, context: Context, args: Mapping[str, Any]) -> Document | Iterator[Document]:
        """Do it. The result is a JSON object, or a stream of them from work that follows."""
        given = {name: value for name, value in args.items() if value is not None}
        for name, value in given.items():
            if not self.params[name].forwarded:
                self.params[name].check(name, value)
        try:
            result = self.function(context, **given)
        except TickproofError as error:
            if self.name not in _WITH_USERS_CALLS and _is_new_to_server(error):
                error.fix = _OLDER_SERVER
            raise
        if isinstance(result, Iterator):
            return result
        document: Document = msgspec.to_builtins(result, enc_hook=str)
        return document


def _is_new_to_server(error: TickproofError) -> bool:
    """Whether the server does not know an operation or an argument that the bridge sent."""
    return error.code == "unknown_operation" or 'There is no argument "' in error.message


def operation(
    name: str,
    *,
    group: str,
    writes: bool,
    examples: Sequence[str],
    needs: Needs = "nothing",
    mcp: Mcp | None = None,
    show: Show = fields,
    exit_code: Callable[[Document], int] = by_verdict,
    without: Sequence[str] = (),
) -> Callable[[Function], Function]:
    """Declare a bridge operation. Its module must be named in `catalog.MODULES`.

    The function takes a `Context`, then `Annotated[type, Arg(...)]` parameters. Keyword-only ones
    become options. Its docstring is the help. It returns a dict, a dataclass or a struct, whose
    keys it declares as `Annotated[Document, returns(...)]`. With `**args` it also takes the
    parameters of the server operation of the same name.

    Args:
        name: As in `verify` or `run.open`.
        group: A key of `catalog.GROUPS`.
        writes: Whether it changes a world, a lab or a run.
        examples: Command lines, without the leading `tickproof`.
        needs: `lab` if it uses `context.lab()`, `connection` if only `client()` or `call()`.
        mcp: Its MCP tool. Default: that of the server operation of the same name, if any.
        show: Turns the JSON result into lines and tables.
        exit_code: Turns the JSON result into the command's exit code.
        without: The server operation's parameters that the function fills in itself.
    """

    def declare(function: Function) -> Function:
        params, doc = params_of(function), inspect.getdoc(function) or ""
        if inspect.getfullargspec(function).varkw:
            inherited = declarations()[name].command_params()
            left_out = {*without, *params}
            params = {key: it for key, it in inherited.items() if key not in left_out} | params
        _, result = get_args(function.__annotations__["return"])
        tool = mcp or (declarations()[name].mcp if name in declarations() else None)
        DECLARED[name] = Operation(
            name,
            group,
            doc,
            params,
            writes,
            needs,
            function,
            result,
            examples,
            tool,
            show,
            exit_code,
        )
        return function

    return declare
