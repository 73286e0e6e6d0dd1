"""Turns an operation's parameters into command line arguments, and their text into values."""

import math
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tickproof.errors import BadInput
from tickproof.operations.params import Param, param_help

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

NEGATIVE_MARK = "\0"
"""Put before a negative number so that it is not read as an option. No real argument holds it."""

_FREE_TEXT = {"command", "text", "label"}
_COMMA_LISTS = {"types", "entity_types"}
_SHORT_FLAGS = {"keyword": ["-k"]}
_METAVARS = {"pos": "X Y Z", "point": "X Y Z", "integer": "N", "number": "N", "path": "PATH"}


class WordType(click.ParamType[Any]):
    """One word of the command line, as the type that its parameter has."""

    def __init__(self, declared: Param) -> None:
        self.name = declared.type
        self._declared = declared

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        text, choices = str(value).removeprefix(NEGATIVE_MARK), self._declared.choices
        if choices:
            return click.Choice(choices).convert(text, param, ctx)
        if self.name in ("integer", "pos"):
            return _number(int, text, "a whole number")
        if self.name in ("number", "point"):
            return _number(float, text, "a number")
        if _is_document(self._declared):
            return _document(text, str(param and param.name), self._declared)
        return Path(text).expanduser() if self.name == "path" else text

    def shell_complete(
        self,
        ctx: click.Context,  # noqa: ARG002
        param: click.Parameter,  # noqa: ARG002
        incomplete: str,
    ) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        if self.name == "path" or _is_document(self._declared):
            return [CompletionItem(incomplete, type="file")]
        return [CompletionItem(c) for c in self._declared.choices if c.startswith(incomplete)]


def click_parameter(name: str, param: Param) -> click.Parameter:
    """The argument or option for one parameter."""
    repeated = param.type == "list" and not _is_document(param)
    each = param.item if repeated and param.item else param
    metavar = _metavar(name, each, param.positional)
    nargs = 3 if each.type in ("pos", "point") else 1
    if param.positional:
        many = repeated or name in _FREE_TEXT
        metavar += "..." if repeated else ""
        return click.Argument(
            [name],
            required=param.required,
            type=WordType(each),
            nargs=-1 if many else nargs,
            metavar=metavar if param.required else f"[{metavar}]",
        )
    flag, doc = name.rstrip("_").replace("_", "-"), param_help(param)
    if param.type == "boolean":
        flags = f"--{flag}/--no-{flag}" if param.default else f"--{flag}"
        return click.Option([flags, name], is_flag=True, default=None, help=doc)
    return click.Option(
        [*_SHORT_FLAGS.get(name, ()), f"--{flag}", name],
        required=param.required,
        type=WordType(each),
        nargs=nargs,
        multiple=repeated,
        metavar=metavar,
        help=f"{doc} May be repeated." if repeated else doc,
    )


def parsed_value(name: str, param: Param, value: Any) -> Any:
    """What click parsed, as the operation takes it. None stands for an argument left out."""
    if not isinstance(value, tuple):
        return value
    if param.type == "string":
        return " ".join(value) if value else None
    if name in _COMMA_LISTS:
        value = [word.strip() for words in value for word in words.split(",")]
    return list(value) or None if param.type == "list" else value


def with_arguments_of_files(args: dict[str, Any], params: dict[str, Param]) -> dict[str, Any]:
    """Take further arguments from a file that holds several. The command line's own win."""
    for name, value in args.items():
        if value is None or not _is_document(params[name]):
            continue
        from tickproof.operations.documents import Arguments

        if isinstance(value, Arguments):
            given = {key: it for key, it in args.items() if it is not None and key != name}
            args = dict.fromkeys(args) | value.checked(params) | given
    return args


def complete_lab(_ctx: click.Context, _param: click.Parameter, incomplete: str) -> list[str]:
    """The labs whose names begin with what has been typed."""
    from tickproof.labs import list_labs

    return [lab.name for lab in list_labs() if lab.name.startswith(incomplete)]


def _number(kind: type[int | float], text: str, wanted: str) -> int | float:
    with suppress(ValueError, OverflowError):
        if math.isfinite(number := kind(text)):
            return number
    raise click.BadParameter(f"`{text}` is not {wanted}.")


def _is_document(param: Param) -> bool:
    """Whether values are too rich for a command line, and so come from a JSON file."""
    if param.item is not None:
        return _is_document(param.item) or (param.item.max or 0) > 4096
    return param.type in ("json", "object")


def _document(argument: str, name: str, param: Param) -> Any:
    """The checked JSON in a file, on stdin or in the argument itself."""
    from tickproof.formats import typed
    from tickproof.operations.documents import checked

    if argument == "-":
        source = "Standard input"
        value = typed.parse_json(sys.stdin.buffer.read(), source)
    elif argument.lstrip().startswith(("{", "[")):
        source, value = "The argument", _inline(argument)
    else:
        data = typed.read_bytes(Path(argument).expanduser())
        source, value = argument, typed.parse_json(data, argument)
    return checked(value, name, param, source)


def _inline(argument: str) -> Any:
    from tickproof.formats import typed

    try:
        return typed.parse_json(argument.encode(errors="surrogateescape"), "The argument")
    except BadInput as error:
        if '"' not in argument:
            error.fix = (
                "It has no double quotes: PowerShell 5 and other shells remove them. "
                "Put the JSON in a file, and give the file's name."
            )
        raise


def _metavar(name: str, param: Param, positional: bool) -> str:
    if _is_document(param):
        return "FILE"
    if positional and param.type not in ("pos", "point"):
        return name.upper()
    return _METAVARS.get(param.type, name.upper())
