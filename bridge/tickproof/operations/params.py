"""An operation's parameters, in the shape that core's operations.json gives them."""

import inspect
import types
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import msgspec

from tickproof.errors import BadInput
from tickproof.operations.display import plain

_TYPE_NAMES: dict[object, str] = {
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    Path: "path",
    tuple[int, int, int]: "pos",
    tuple[float, float, float]: "point",
    Any: "json",
}
LARGEST_IN_JSON = 2**53 - 1
_SCHEMAS: dict[str, dict[str, Any]] = {
    "pos": {"type": "array", "items": {"type": "integer"}, "minItems": 3, "maxItems": 3},
    "point": {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3},
    "uuid": {"type": "string"},
    "path": {"type": "string"},
    "list": {"type": "array"},
    "json": {},
}


class Arg(msgspec.Struct, frozen=True):
    """Describes a bridge operation's parameter: `Annotated[int, Arg("How many.", min=1)]`."""

    doc: str
    min: float | None = None
    max: float | None = None


class Param(msgspec.Struct, frozen=True):
    """One parameter. `max` bounds a number's value, or the length of a string or a list."""

    type: str
    doc: str = ""
    required: bool = False
    default: Any = None
    min: int | float | None = None
    max: int | float | None = None
    choices: tuple[str, ...] = ()
    item: "Param | None" = None
    fields: "dict[str, Param]" = {}
    positional: bool = False
    """Whether the command line takes it without an option's name."""
    forwarded: bool = False
    """Whether it is the server's to check, so that a refusal is audited."""

    @property
    def bounds(self) -> str:
        """The limits in words, or nothing if there are none."""
        if self.choices:
            return ", ".join(self.choices)
        if self.max is None or self.max == LARGEST_IN_JSON:
            return "" if self.min is None else f"at least {self.min:,}"
        if self.min is not None:
            return f"{self.min:,} to {self.max:,}"
        unit = {"string": " characters", "list": " entries"}.get(self.type, "")
        return f"at most {self.max:,}{unit}"

    def schema(self) -> dict[str, Any]:
        """This parameter as JSON Schema."""
        schema = dict(_SCHEMAS.get(self.type, {"type": self.type}))
        upper = {"string": "maxLength", "list": "maxItems"}.get(self.type, "maximum")
        details = {
            "description": self.doc or None,
            "default": self.default,
            "minimum": self.min,
            upper: self.max,
            "enum": list(self.choices) or None,
            "items": self.item and self.item.schema(),
        }
        schema.update({key: value for key, value in details.items() if value is not None})
        return schema | object_schema(self.fields) if self.fields else schema

    def check(self, name: str, value: Any) -> None:
        """Refuse a number that is out of bounds."""
        if self.type not in ("integer", "number"):
            return
        if not (self.min is None or value >= self.min) or not (
            self.max is None or value <= self.max
        ):
            raise BadInput(f"{name} is {value}.", fix=f"Give {self.bounds}.", code="bad_argument")


def param_help(param: Param) -> str:
    """A parameter's description, with its bounds and its default."""
    default = "" if not param.default else f"default: {plain(param.default)}"
    notes = "; ".join(filter(None, [param.bounds, default]))
    return f"{param.doc} [{notes}]" if notes else param.doc


def object_schema(params: dict[str, Param]) -> dict[str, Any]:
    """The JSON Schema of an object that has these keys and no others."""
    required = [name for name, param in params.items() if param.required]
    return {
        "type": "object",
        "properties": {name: param.schema() for name, param in params.items()},
        **({"required": required} if required else {}),
        "additionalProperties": False,
    }


def params_of(function: Callable[..., object]) -> dict[str, Param]:
    """The parameters that a function declares after its context."""
    declared = list(inspect.signature(function, eval_str=True).parameters.values())[1:]
    return {each.name: _param(each) for each in declared if each.kind is not each.VAR_KEYWORD}


def _param(declared: inspect.Parameter) -> Param:
    hint, arg = typing.get_args(declared.annotation)
    required = declared.default is declared.empty
    default = None if required or declared.default == () else declared.default
    return msgspec.structs.replace(
        _typed(hint),
        doc=arg.doc,
        min=arg.min,
        max=arg.max,
        required=required,
        default=str(default) if isinstance(default, Path) else default,
        positional=declared.kind is not declared.KEYWORD_ONLY,
    )


def _typed(hint: Any) -> Param:
    origin, members = typing.get_origin(hint), typing.get_args(hint)
    if hint in _TYPE_NAMES:
        return Param(_TYPE_NAMES[hint])
    if origin in (types.UnionType, typing.Union):
        return _typed(members[0])
    if origin is Literal:
        return Param("string", choices=members)
    return Param("list", item=_typed(members[0]))
