"""An operation's result, in the notation of core's operations.json.

A shape maps each key to `TYPE[]|null?: meaning`, where all but TYPE may be left out. `[]` makes a
list, `|null` allows null, and `?` says that the key may be absent. TYPE is one of `SCALARS` or the
name of a shape. The key `...` takes in another shape's keys, all optional if its name ends in `?`.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tickproof.operations.declarations import Shape, declarations, server_shapes
from tickproof.operations.shapes import BRIDGE_SHAPES

SCALARS: dict[str, dict[str, Any]] = {
    **{name: {"type": name} for name in ("string", "integer", "number", "boolean", "object")},
    "pos": {"type": "array", "items": {"type": "integer"}},
    "point": {"type": "array", "items": {"type": "number"}},
    "json": {},
}


class ResultKey(NamedTuple):
    """One key of a result."""

    type: str
    nullable: bool
    optional: bool
    doc: str


def shapes() -> dict[str, Shape]:
    """Every named shape."""
    return server_shapes() | BRIDGE_SHAPES


def keys_of(shape: Shape) -> dict[str, ResultKey]:
    """A shape's keys, with those that it takes in from shapes or server operations."""
    keys: dict[str, ResultKey] = {}
    for name, text in shape.items():
        if name == "...":
            keys.update(_taken_in(text))
            continue
        notation, _, doc = text.partition(": ")
        kind = notation.removesuffix("?").removesuffix("|null")
        keys[name] = ResultKey(kind, "|null" in notation, notation.endswith("?"), doc)
    return keys


def _taken_in(bases: str) -> Iterator[tuple[str, ResultKey]]:
    for base in bases.split():
        name = base.removesuffix("?")
        for key, each in keys_of(shapes().get(name) or declarations()[name].result).items():
            yield key, each._replace(optional=each.optional or base != name)


def result_schema(shape: Shape, *, exact: bool = False) -> dict[str, Any]:
    """A shape as JSON Schema with no references. `exact` refuses missing and unknown keys."""
    keys = keys_of(shape)
    properties = {name: _key_schema(key, exact) for name, key in keys.items()}
    required = [name for name, key in keys.items() if not key.optional]
    limits = {"required": required, "additionalProperties": False} if exact else {}
    return {"type": "object", "properties": properties, **limits}


def _key_schema(key: ResultKey, exact: bool) -> dict[str, Any]:
    name = key.type.rstrip("[]")
    schema = dict(SCALARS[name]) if name in SCALARS else result_schema(shapes()[name], exact=exact)
    for _ in range(key.type.count("[]")):
        schema = {"type": "array", "items": schema}
    if key.nullable:
        schema["type"] = [schema["type"], "null"]
    return schema | {"description": key.doc} if key.doc else schema


def described(shape: Shape, *, typed: bool = True) -> str:
    """A shape's keys on one line, each with its meaning and, if `typed`, its type."""

    def words(name: str, key: ResultKey) -> str:
        kind = f"{key.type}{' or null' * key.nullable}{', optional' * key.optional}"
        note = ": ".join(filter(None, [kind if typed else "", key.doc]))
        return f"`{name}` ({note})" if note else f"`{name}`"

    return ", ".join(words(name, key) for name, key in keys_of(shape).items())
