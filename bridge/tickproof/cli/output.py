"""Results on stdout; progress, receipts and errors on stderr."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from tickproof.errors import BadInput, TickproofError
from tickproof.operations.display import Document, Table, plain
from tickproof.operations.operation import Operation, error_document

_REFUSED_INPUT = {"bad_argument", "bad_request", "unknown_operation", "id_reused"}
# Names and chat come from the game, and must not be able to steer the terminal.
_CONTROLS = {
    code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"
}


def result(operation: Operation, document: Document, as_json: bool) -> None:
    """Print what an operation returned."""
    if as_json:
        click.echo(json.dumps(document, indent=2 if sys.stdout.isatty() else None))
        return
    _show(operation.show(document))
    if receipt := document.get("receipt"):
        _tell(click.style(_receipt(receipt), dim=True))


def streamed(operation: Operation, document: Document, as_json: bool) -> None:
    """Print one item of a stream, as one line if it is JSON."""
    _show([json.dumps(document)] if as_json else operation.show(document))


def failure(error: TickproofError, as_json: bool) -> int:
    """Report an error and return its exit code."""
    if as_json:
        _tell(json.dumps(error_document(error)), err=False)
    label = click.style("error:", fg="red", bold=True)
    _tell(f"{label} {str(error).translate(_CONTROLS)}")
    return BadInput.exit_code if error.code in _REFUSED_INPUT else error.exit_code


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A way to say what is going on: a spinner on a terminal, lines elsewhere."""
    if not sys.stderr.isatty():
        yield _tell
        return
    with ExitStack() as stack:
        spinner: Any = None

        def report(message: str) -> None:
            nonlocal spinner
            from rich.console import Console
            from rich.text import Text

            spinner = spinner or stack.enter_context(Console(stderr=True).status(""))
            spinner.update(Text(message))

        yield report


def _tell(text: str, *, err: bool = True) -> None:
    """Print a line if anyone still reads. A closed pipe must not stop the work that it is about."""
    try:
        click.echo(text, err=err)
    except OSError:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123 (a device, not a path)
            os.dup2(nowhere.fileno(), (sys.stderr if err else sys.stdout).fileno())


def _show(pieces: Iterable[str | Table]) -> None:
    for piece in pieces:
        if isinstance(piece, str):
            click.echo(piece.translate(_CONTROLS))
        elif not piece.rows:
            click.echo("There are none.")
        else:
            rows = [[plain(cell).translate(_CONTROLS) for cell in row] for row in piece.rows]
            (_terminal_table if sys.stdout.isatty() else _plain_table)(list(piece.headings), rows)


def _plain_table(headings: list[str], rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    for row in (headings, *rows):
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def _terminal_table(headings: list[str], rows: list[list[str]]) -> None:
    from rich import box, console, table, text

    columns = [table.Column(heading, overflow="fold") for heading in headings]
    grid = table.Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        grid.add_row(*map(text.Text, row))
    console.Console().print(grid)


def _receipt(receipt: Document) -> str:
    proof = f"seq {receipt['first_seq']}-{receipt['last_seq']}" if receipt["head"] else "audit off"
    return f"call {receipt['call']} on {receipt['engine']}: time {receipt['time']}, {proof}"
