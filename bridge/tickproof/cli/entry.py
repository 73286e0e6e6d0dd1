"""Runs one command line, and turns whatever ends it into a message and an exit code."""

import sys
from collections.abc import Sequence

import click

from tickproof.cli import output
from tickproof.cli.groups import Root
from tickproof.cli.values import NEGATIVE_MARK
from tickproof.errors import BadInput, Interrupted, TickproofError
from tickproof.operations.operation import as_user_error


def run(argv: Sequence[str]) -> int:
    """Run `tickproof` with these arguments and return its exit code."""
    options = argv[: argv.index("--")] if "--" in argv else argv
    as_json = "--json" in options
    try:
        return int(Root().main(argv, "tickproof", standalone_mode=False, obj=as_json) or 0)
    except click.UsageError as error:
        return output.failure(_usage(error), as_json)
    except (TickproofError, OSError) as error:
        return output.failure(as_user_error(error), as_json)
    except (click.Abort, KeyboardInterrupt):
        return output.failure(Interrupted(), as_json)
    except Exception as error:  # noqa: BLE001 (a program that reads stdout still needs its JSON)
        sys.excepthook(type(error), error, error.__traceback__)
        fix = "Please report it, with the traceback above."
        bug = TickproofError(f"This is a bug in Tickproof: {error!r}", fix=fix, code="internal")
        return output.failure(bug, as_json)


def _usage(error: click.UsageError) -> BadInput:
    command = error.ctx.command_path if error.ctx else "tickproof"
    problem = (
        error.format_message().replace(NEGATIVE_MARK, "").replace(repr(NEGATIVE_MARK)[1:-1], "")
    )
    return BadInput(problem, fix=f"See `{command} --help`.", code="usage")
