"""Hints are written with the command line's flags. MCP and Python spell those as arguments."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from tickproof.errors import TickproofError
from tickproof.operations.display import Document

_COMMAND_OR_FLAG = re.compile(r"`[^`]*`|(?<!\S)--([a-z][a-z-]*)")


def respelled(hint: str, names: Collection[str]) -> str:
    """Return a hint with `look_at` for --look-at, if that is among the arguments' `names`.

    A command in backticks stays as it is, since it is meant for a shell.
    """
    arguments = {name.rstrip("_").replace("_", "-"): f"`{name}`" for name in names}
    return _COMMAND_OR_FLAG.sub(lambda found: arguments.get(found[1], found[0]), hint)


def with_respelled_note(result: Document, names: Collection[str]) -> Document:
    """Return a result whose `note`, if it has one, names arguments."""
    note = result.get("note")
    return result | {"note": respelled(note, names)} if isinstance(note, str) else result


@contextmanager
def respelling_fixes(names: Collection[str]) -> Iterator[None]:
    """Make the `fix` of an error that is raised inside name arguments."""
    try:
        yield
    except TickproofError as error:
        error.fix = respelled(error.fix, names)
        raise
