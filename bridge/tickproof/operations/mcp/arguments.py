"""Reads a tool's arguments as clients really send them.

Some put lists, numbers and booleans into strings, some send every number as a float, and some
send a null for each argument that is not set. The parameter's type decides what is meant, so text
stays text. What cannot be converted is left as it is, for the usual checks to refuse.
"""

from collections.abc import Mapping
from typing import Any

from tickproof.errors import BadInput
from tickproof.formats.typed import parse_json
from tickproof.operations.declarations import declarations
from tickproof.operations.params import LARGEST_IN_JSON, Param

_TEXT = ("string", "path", "uuid")
_COORDINATES = {"pos": Param("integer"), "point": Param("number")}


def understood(arguments: Mapping[str, Any], params: Mapping[str, Param]) -> dict[str, Any]:
    """Return the arguments that are set, each as the type that its parameter has."""
    args = {
        name: _converted(name, value, params[name]) if name in params else value
        for name, value in arguments.items()
    }
    if {"op", "args"} <= params.keys() and isinstance(args.get("args"), dict):
        declaration = declarations().get(str(args.get("op")))
        args["args"] = understood(args["args"], declaration.command_params() if declaration else {})
    return {name: value for name, value in args.items() if value is not None}


def _converted(name: str, value: Any, param: Param) -> Any:
    if isinstance(value, str):
        value = _from_text(value, param)
    if isinstance(value, dict) and param.fields:
        return understood(value, param.fields)
    if isinstance(value, list) and (item := param.item or _COORDINATES.get(param.type)):
        return [_converted(name, entry, item) for entry in value]
    if isinstance(value, float) and param.type == "integer" and value.is_integer():
        if abs(value) > LARGEST_IN_JSON:
            problem = f"{name} came as {value}, and so has lost its last digits."
            raise BadInput(problem, fix="Put the number in quotes.", code="bad_argument")
        return int(value)
    return value


def _from_text(text: str, param: Param) -> Any:
    if not text:
        can_be_empty = param.type in ("string", "json") and not param.choices
        return text if can_be_empty else None
    if param.type in _TEXT or (param.type == "json" and not text.lstrip().startswith(("{", "["))):
        return text
    try:
        spelled = text.lower() if param.type == "boolean" else text
        return parse_json(spelled.encode(errors="replace"), "The argument")
    except BadInput:
        return text
