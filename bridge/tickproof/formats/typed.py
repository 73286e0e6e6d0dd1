"""Reads the JSON files that people type, and says where one is wrong and how to fix it."""

import codecs
import difflib
import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import msgspec
from msgspec import inspect

from tickproof.errors import BadInput
from tickproof.formats.block_states import block_id

T = TypeVar("T")

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# msgspec gives the place of an error only in its message, so pyproject.toml bounds its version.
_MSGSPEC_ERROR = re.compile(
    r"(?P<problem>.*?)(?: - at (?:`key` in )?`\$\.?(?P<place>[^`]*)`)?", re.DOTALL
)
# Models like to hand over JSON as a Markdown code block.
_FENCED = re.compile(r"\s*```\w*(.*)```\s*", re.DOTALL)
_STEP = re.compile(r"\[(\d+)\]|(\w+)")


class Mistake(ValueError):
    """Raised while a value is checked. `parse` adds the file and the place."""

    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(problem)
        self.fix = fix


def mistake_in(source: object, place: str, problem: str, fix: str) -> BadInput:
    """The error for one wrong place in a typed file."""
    where = f"{source}, at {place}" if place else str(source)
    return BadInput(f"{where}: {problem}.", fix=fix)


def suggest(word: str, known: Iterable[str], otherwise: str) -> str:
    """A fix that offers the known word nearest to `word`, if one is near."""
    near = difflib.get_close_matches(word.lower(), list(known), n=1, cutoff=0.7)
    return f"Did you mean {near[0]}?" if near else otherwise


def namespaced(identifier: str) -> str:
    """An id or block state as the game reads it: `stone` is `minecraft:stone`."""
    identifier = identifier.strip()
    return identifier if ":" in block_id(identifier) else f"minecraft:{identifier}"


def read_bytes(path: Path) -> bytes:
    """A user's file, or an error that says why it cannot be read."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput(
            f"Cannot read {path}: {error.strerror}.", fix="Check the file's path."
        ) from error


def decode(data: bytes, source: object) -> str:
    """Text in UTF-8, or in UTF-16 or UTF-32 with a byte order mark, as PowerShell writes it."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise mistake_in(
            source, f"line {line}", "this is not UTF-8 text", "Save the file as UTF-8."
        ) from error


def parse(data: bytes, shape: type[T], source: object) -> T:
    """The JSON in `data` as a `shape`. `source` names the file in errors."""
    return convert(parse_json(data, source), shape, source)


def read(path: Path, shape: type[T]) -> T:
    """The JSON file at `path` as a `shape`."""
    return parse(read_bytes(path), shape, path)


def parse_json(data: bytes, source: object) -> Any:
    """Any JSON value. A key given twice is refused, since one of its values would be lost."""
    text = decode(data, source)
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    if not text.strip():
        raise mistake_in(source, "", "it is empty", "Put a JSON value in it.")

    def refuse_constant(name: str) -> NoReturn:
        raise mistake_in(source, "", f"{name} is not JSON", "Write a number, or put it in quotes.")

    try:
        return _without_pairs(
            json.loads(text, object_pairs_hook=tuple, parse_constant=refuse_constant), "", source
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        fix = "JSON has double quotes, commas only between values, and no comments."
        raise mistake_in(source, place, f"this is not JSON ({error.msg})", fix) from error
    except (RecursionError, ValueError) as error:
        raise mistake_in(
            source, "", "a value is too deeply nested or too long", "Simplify it."
        ) from error


def convert(value: Any, shape: type[T], source: object) -> T:
    """A JSON value as a `shape`. If that has a `VERSION`, only versions up to it are read."""
    known = range(1, getattr(shape, "VERSION", 0) + 1)
    spellings = [*known, *map(str, known)]
    if known and isinstance(value, dict) and value.get("version", 1) not in spellings:
        problem = f"version {json.dumps(value['version'])} is unknown"
        listed = " or ".join(map(str, known))
        raise mistake_in(source, "", problem, f"This Tickproof reads version {listed}.")
    try:
        msgspec.json.encode(value)  # Finds text that could not be stored later.
        return msgspec.convert(value, shape, strict=False)  # 3.0 and "3" can only mean 3
    except UnicodeEncodeError as error:
        problem = f"the text {error.object[:60]!a} holds half of a character"
        raise mistake_in(source, "", problem, "Type the character itself.") from error
    except msgspec.ValidationError as error:
        parts = _MSGSPEC_ERROR.fullmatch(str(error))
        problem, place = (parts["problem"], parts["place"] or "") if parts else (str(error), "")
        if isinstance(error.__cause__, Mistake):
            raise mistake_in(source, place, problem, error.__cause__.fix) from error
        problem, fix = _reword(problem, _expected_at(inspect.type_info(shape), value, place))
        raise mistake_in(source, place, problem, fix) from error


def _without_pairs(value: Any, place: str, source: object) -> Any:
    if isinstance(value, list):
        return [
            _without_pairs(item, f"{place}[{index}]", source) for index, item in enumerate(value)
        ]
    if not isinstance(value, tuple):
        return value
    mapping = {
        key: _without_pairs(item, f"{place}.{key}".lstrip("."), source) for key, item in value
    }
    if len(mapping) < len(value):
        [(twice, _)] = Counter(key for key, _ in value).most_common(1)
        raise mistake_in(source, place, f"the key `{twice}` is given twice", "Keep one of them.")
    return mapping


def _reword(problem: str, expected: list[str]) -> tuple[str, str]:
    listed = ", ".join(expected)
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        return f"unknown key `{unknown[1]}`", suggest(
            unknown[1], expected, f"The keys here are: {listed}."
        )
    if missing := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f"the key `{missing[1]}` is missing", "Add it."
    problem = problem[0].lower() + problem[1:]
    if problem.startswith("invalid") and expected:
        return problem, f"Use one of: {listed}."
    if problem.endswith("got `null`"):
        return problem, "Give a value, or leave the key out."
    return problem, "Change the value to fit."


def _expected_at(shape: inspect.Type, value: Any, place: str) -> list[str]:
    """The keys, kinds or choices that are allowed at `place`."""
    for index, key in _STEP.findall(place):
        if key == "kind":
            return [
                str(struct.tag)
                for struct in _members(shape)
                if isinstance(struct, inspect.StructType)
            ]
        shape = _narrow(shape, value)
        if index and isinstance(shape, inspect.CollectionType):
            shape, value = shape.item_type, value[int(index)]
        elif key and isinstance(shape, inspect.StructType):
            shape, value = (
                next(field.type for field in shape.fields if field.encode_name == key),
                value[key],
            )
        else:
            return []
    shape = _narrow(shape, value)
    if isinstance(shape, inspect.LiteralType):
        return [str(choice) for choice in shape.values]
    return (
        [field.encode_name for field in shape.fields]
        if isinstance(shape, inspect.StructType)
        else []
    )


def _members(shape: inspect.Type) -> tuple[inspect.Type, ...]:
    return shape.types if isinstance(shape, inspect.UnionType) else (shape,)


def _narrow(shape: inspect.Type, value: Any) -> inspect.Type:
    """The member of a union that `value` was meant to be."""
    kind = value.get("kind") if isinstance(value, dict) else None
    members = [member for member in _members(shape) if not isinstance(member, inspect.NoneType)]
    return next((member for member in members if getattr(member, "tag", None) == kind), members[0])
