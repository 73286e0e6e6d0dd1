"""Positions as a program gives them: three numbers, or one sequence of three."""

from collections.abc import Callable, Collection, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, NamedTuple

from tickproof.errors import BadInput
from tickproof.formats.spec import Pos

_AXES = 3


class WorldPos(NamedTuple):
    """A block's position that is known to be counted from the world's 0 0 0."""

    x: int
    y: int
    z: int


def is_sequence(value: object) -> bool:
    """Tell whether a value lists things in order, as a tuple or an array does."""
    return isinstance(value, Collection) and not isinstance(value, str | bytes | Mapping | set)


def position(given: Any, *, whole: bool = True) -> tuple[Any, ...]:
    """Check a sequence of three coordinates. Only a point, unlike a block's, may have fractions."""
    if not (is_sequence(given) and len(given) == _AXES and all(map(_is_number, given))):
        fix = "Give three numbers, or one sequence of three such as (1, 2, 3)."
        raise BadInput(f"{given!r} is not a position.", fix=fix, code="bad_argument")
    if whole and any(number % 1 for number in given):
        problem = f"{given!r} is not a block's position."
        raise BadInput(problem, fix="Give whole numbers.", code="bad_argument")
    return tuple(int(it) if whole or isinstance(it, Integral) else float(it) for it in given)


def block_position(given: Any) -> Pos:
    """Check a sequence of three whole numbers."""
    x, y, z = position(given)
    return x, y, z


def grouped(values: Sequence[Any]) -> list[Any]:
    """Gather loose numbers into threes, and leave sequences and names as they are."""
    groups: list[Any] = []
    is_open = False
    for value in values:
        if is_open and _is_number(value) and len(groups[-1]) < _AXES:
            groups[-1] += (value,)
        elif value is not None:
            is_open = _is_number(value)
            groups.append((value,) if is_open else value)
    return groups


def one_position(values: Sequence[Any], check: Callable[[Any], Pos] = block_position) -> Pos:
    """Read a method's arguments that together must be one position."""
    groups = grouped(values)
    return check(groups[0] if len(groups) == 1 else tuple(it for it in values if it is not None))


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)
