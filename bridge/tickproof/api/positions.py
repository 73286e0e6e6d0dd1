"""Gives an operation its positions, however a method's caller wrote them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tickproof.errors import BadInput
from tickproof.formats.spec import Pos
from tickproof.operations.operation import Operation
from tickproof.testing.positions import grouped, position

TYPES = ("pos", "point")


def unnamed_positions(operation: Operation) -> list[str]:
    """List the positions that a method takes without their names, in order."""
    places = {name: it for name, it in operation.params.items() if it.type in TYPES}
    return [name for name, it in places.items() if it.positional] or list(places)


def with_positions(
    operation: Operation,
    args: Mapping[str, Any],
    loose: Sequence[Any],
    locate: Callable[[Any], Pos],
) -> dict[str, Any]:
    """Return the arguments with each position checked.

    Args:
        operation: What they are for.
        args: Those that were given by name.
        loose: The numbers, sequences and pins' names that stand for the unnamed positions.
        locate: Finds a block by its position or a pin's name.

    Raises:
        BadInput: A position is malformed or missing, or there are too many.
    """
    names, groups = unnamed_positions(operation), grouped(loose)
    free = [name for name in names if args.get(name) is None]
    if len(groups) > len(free) or any(operation.params[it].required for it in free[len(groups) :]):
        given = [repr(it) for it in (*loose, *map(args.get, names)) if it is not None]
        count = "one position" if len(names) == 1 else f"the positions {' and '.join(names)}"
        raise BadInput(
            f"{operation.name.replace('.', '_')} takes {count}, "
            f"but was given {', '.join(given) or 'none'}.",
            fix="Give a position as three numbers or as one sequence, and all else by name.",
            code="bad_argument",
        )
    checked = {**args, **dict(zip(free, groups, strict=False))}
    for name, value in checked.items():
        kind = operation.params[name].type
        if value is not None and kind in TYPES:
            checked[name] = locate(value) if kind == "pos" else position(value, whole=False)
    return checked
