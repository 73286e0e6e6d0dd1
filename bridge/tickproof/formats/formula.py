"""Formulas in a task's spec: whole-number expressions over its pins, in Python's notation."""

import ast
import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tickproof.formats.typed import Mistake, suggest

EDGES = ("rose", "fell")
"""`rose(T)` is 1 in the step in which the input T is switched on, and `fell(T)` when it is off."""

_MAX_LENGTH = 500
_MAX_BITS = 64
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.LShift: lambda value, bits: value << min(bits, _MAX_BITS),
    ast.RShift: operator.rshift,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Invert: operator.invert,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
}
_FIX = "Use whole numbers, names, + - * // % & | ^ ~ << >>, comparisons, and, or, not, and if-else."


def check_formula(text: str, names: Iterable[str]) -> None:
    """Raise Mistake unless the text is a formula over these names."""
    known = list(names)
    for node in ast.walk(_parse(text)):
        if isinstance(node, ast.Name) and node.id not in (*known, *EDGES):
            fix = suggest(node.id, known, f"Use one of: {', '.join(known)}.")
            raise Mistake(f"the formula `{text}` has the unknown name `{node.id}`", fix)
        if not _is_allowed(node):
            raise Mistake(f"the formula `{text}` has something that a formula may not", _FIX)


def evaluate(text: str, now: Mapping[str, int], before: Mapping[str, int]) -> int:
    """Return the value of a checked formula. `before` has the inputs of the step before.

    Raises:
        Mistake: It has no value for these inputs, such as after a division by zero.
    """
    try:
        return _value(_parse(text), now, before)
    except (ArithmeticError, ValueError, KeyError) as error:
        fix = "Guard it with if-else, or leave those inputs out with `avoid`."
        raise Mistake(f"the formula `{text}` has no value for {dict(now)}", fix) from error


def _parse(text: str) -> ast.expr:
    if len(text) > _MAX_LENGTH:
        raise Mistake(f"a formula is longer than {_MAX_LENGTH} characters", "Shorten it.")
    try:
        return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError) as error:
        raise Mistake(f"the formula `{text}` cannot be read", _FIX) from error


def _is_allowed(node: ast.AST) -> bool:
    match node:
        case ast.Constant(value):
            return isinstance(value, int)
        case ast.Call(ast.Name(name), [ast.Name()], []):
            return name in EDGES
        case ast.Compare(_, comparisons):
            return len(comparisons) == 1
    shapes = (ast.Name, ast.Load, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.boolop, ast.IfExp)
    return isinstance(node, shapes) or type(node) in _OPERATORS


def _value(node: ast.expr, now: Mapping[str, int], before: Mapping[str, int]) -> int:
    def of(part: ast.expr) -> int:
        return _value(part, now, before)

    match node:
        case ast.Name(name):
            return now[name]
        case ast.Call(ast.Name(edge), [ast.Name(name)]):
            return int(now[name] > before[name] if edge == "rose" else now[name] < before[name])
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            return int(_OPERATORS[type(op)](of(left), of(right)))
        case ast.UnaryOp(unary, operand):
            return int(_OPERATORS[type(unary)](of(operand)))
        case ast.BoolOp(joiner, parts):
            return int((all if isinstance(joiner, ast.And) else any)(map(of, parts)))
        case ast.IfExp(test, body, otherwise):
            return of(body if of(test) else otherwise)
    return int(ast.literal_eval(node))
