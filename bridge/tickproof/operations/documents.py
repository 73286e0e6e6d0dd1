"""Checks the keys of a JSON argument that came from a file, so that a mistake names its place."""

from typing import Any

import msgspec

from tickproof.formats.typed import mistake_in, suggest
from tickproof.operations.declarations import declarations
from tickproof.operations.params import Param


class Arguments(msgspec.Struct, frozen=True):
    """A file that gives a list by its name, perhaps with other arguments beside it."""

    values: dict[str, Any]
    source: object

    def checked(self, params: dict[str, Param]) -> dict[str, Any]:
        """Return the values, once their keys are found among those that the server checks."""
        optional = {
            name: msgspec.structs.replace(it, required=False)
            for name, it in params.items()
            if it.forwarded
        }
        _check_keys(self.values, optional, "", self.source)
        return self.values


def checked(value: Any, name: str, param: Param, source: object) -> Any:
    """A file's value for a parameter. A list that is given by its name makes `Arguments`."""
    if param.type == "list" and isinstance(value, dict) and name in value:
        return Arguments(value, source)
    _check(value, param, "", source)
    return value


def _check(value: Any, param: Param, place: str, source: object) -> None:
    if param.item is not None:
        if not isinstance(value, list):
            raise mistake_in(source, place, "a list is needed", "Put the entries in [ and ].")
        for index, entry in enumerate(value):
            _check(entry, param.item, f"{place}[{index}]", source)
    elif param.fields:
        _check_keys(value, param.fields, place, source)
        if "args" in param.fields and value.get("op"):
            _check_call(value, place, source)
    elif param.type in ("pos", "point") and not (isinstance(value, list) and len(value) == 3):
        raise mistake_in(source, place, "a position is needed", "Write it as [x, y, z].")


def _check_keys(value: Any, fields: dict[str, Param], place: str, source: object) -> None:
    known = f"The keys here are: {', '.join(fields) or 'none'}."
    if not isinstance(value, dict):
        raise mistake_in(source, place, "an object is needed", known)
    for key, member in value.items():
        if key not in fields:
            raise mistake_in(source, place, f"unknown key `{key}`", suggest(key, fields, known))
        if member is not None:
            _check(member, fields[key], f"{place}.{key}".lstrip("."), source)
    for key, field in fields.items():
        if field.required and key not in value:
            raise mistake_in(source, place, f"the key `{key}` is missing", "Add it.")


def _check_call(call: dict[str, Any], place: str, source: object) -> None:
    op = str(call["op"])
    if op not in declarations():
        fix = suggest(op, declarations(), "`tickproof rpc discover` lists the operations.")
        raise mistake_in(source, f"{place}.op", f"there is no operation `{op}`", fix)
    params = declarations()[op].command_params()
    _check_keys(call.get("args") or {}, params, f"{place}.args", source)
