"""One operation as a command."""

import re
import sys
from contextlib import closing, redirect_stdout
from typing import Any

import click

from tickproof.cli import output
from tickproof.cli.values import (
    NEGATIVE_MARK,
    click_parameter,
    complete_lab,
    parsed_value,
    with_arguments_of_files,
)
from tickproof.operations.context import Context
from tickproof.operations.operation import Operation
from tickproof.operations.params import param_help

_NEGATIVE = re.compile(r"-\.?\d")


def json_option() -> click.Option:
    """`--json`. The entry point reads it, since even a usage error must obey it."""
    doc = "Print one JSON document, and everything else on stderr."
    return click.Option(["--json"], is_flag=True, expose_value=False, help=doc)


class Command(click.Command):
    """Parses an operation's arguments, runs it and prints its result."""

    def __init__(self, operation: Operation) -> None:
        own = [click_parameter(name, param) for name, param in operation.params.items()]
        super().__init__(
            operation.name.rpartition(".")[2],
            params=[*own, *_context_options(operation), json_option()],
            help=operation.doc,
            short_help=operation.summary,
        )
        self._operation = operation

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        marked = [NEGATIVE_MARK + arg if _NEGATIVE.match(arg) else arg for arg in args]
        try:
            return super().parse_args(ctx, marked)
        except click.UsageError as error:
            error.ctx = error.ctx or ctx
            raise

    def invoke(self, ctx: click.Context) -> int:
        operation, as_json = self._operation, bool(ctx.obj)
        args = {
            name: parsed_value(name, it, ctx.params[name]) for name, it in operation.params.items()
        }
        args = with_arguments_of_files(args, operation.params)
        settings: dict[str, Any] = {
            name: value.removeprefix(NEGATIVE_MARK)
            for name, value in ctx.params.items()
            if name not in args and value is not None
        }
        with closing(Context(**settings)) as context:
            with output.progress() as context.progress, redirect_stdout(sys.stderr):
                result = operation.run(context, args)
            if isinstance(result, dict):
                output.result(operation, result, as_json)
                return operation.exit_code(result)
            for item in result:
                output.streamed(operation, item, as_json)
        return 0

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        arguments = [
            (each.make_metavar(ctx), param_help(self._operation.params[str(each.name)]))
            for each in self.params
            if isinstance(each, click.Argument)
        ]
        if arguments:
            with formatter.section("Arguments"):
                formatter.write_dl(arguments)
        super().format_options(ctx, formatter)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:  # noqa: ARG002
        with formatter.section("Examples"):
            for example in self._operation.examples:
                formatter.write(f"  tickproof {example}\n")


def _context_options(operation: Operation) -> list[click.Option]:
    if operation.needs == "nothing":
        return []
    lab = click.Option(
        ["--lab", "lab_name"],
        metavar="NAME",
        envvar="TICKPROOF_LAB",
        shell_complete=complete_lab,
        help="The lab. Default: the only one running.",
    )
    if operation.needs == "lab":
        return [lab]
    transport = click.Option(
        ["--transport"],
        type=click.Choice(["websocket", "rcon"]),
        help="How to reach the lab. Default: as its URL says.",
    )
    call_id = click.Option(
        ["--call-id"], metavar="ID", help="The call's id. A repeat gets the first reply."
    )
    return [lab, transport, call_id]
