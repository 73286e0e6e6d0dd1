"""Splitting a record into the parts that tell of one output each."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tickproof.formats.spec import Pos

Path = tuple[str, ...]
"""The keys that lead to a value, in lower case and without digits or punctuation."""

_PROPERTY = re.compile(r"facing\W{1,4}\w+")
"""`facing=north` does not name a chest that is called north."""


@dataclass(frozen=True)
class Part:
    """A piece of one record."""

    subject: str | None
    """The output that it names, if it names one."""
    kind: str
    path: Path
    value: Any


class Names:
    """Finds the names of some things in a record, however they are embedded."""

    def __init__(self, spellings: Mapping[str, str], places: Mapping[Pos, str]) -> None:
        """Take each thing's name by the word that stands for it, and by its position."""
        self._spellings = {word.lower(): name for word, name in spellings.items()}
        self._places = places
        words = "|".join(map(re.escape, sorted(self._spellings, key=len, reverse=True)))
        self.pattern = rf"(?<![a-z0-9])({words or '(?!)'})(?![a-z0-9])"

    def named(self, word: str) -> str:
        """Return the name for a word that `pattern` found."""
        return self._spellings[word]

    def found(self, value: Any) -> set[str]:
        """Return the names in a value that has been through `spelt`."""
        text = value if isinstance(value, str) else json.dumps(value)
        return set(map(self.named, re.findall(self.pattern, text)))

    def only(self, value: Any) -> str | None:
        """Return the name in a value, if it has exactly one."""
        found = self.found(value)
        return found.pop() if len(found) == 1 else None

    def spelt(self, value: Any) -> Any:
        """Put a value's text in lower case, and names in place of positions."""
        if isinstance(value, str):
            text = _PROPERTY.sub("", value.lower())
            for pos, name in self._places.items():
                coordinates = r"(?:\.0)?[^\d-]{1,8}".join(map(str, pos))
                text = re.sub(rf"(?<![\d-]){coordinates}(?!\d)", f" {name.lower()} ", text)
            return text
        if isinstance(value, list):
            return self._place(value) or [self.spelt(each) for each in value]
        if isinstance(value, dict):
            fields = {self.spelt(_words(key)): self.spelt(each) for key, each in value.items()}
            place = self._place([fields.get(axis) for axis in "xyz"])
            return fields | {"at": place} if place else fields
        return value

    def split(self, record: Mapping[str, Any]) -> list[Part]:
        """Split the data of a `probe_write` event."""
        kind, data = str(record["kind"]), self.spelt(record["data"])
        stamped = self.only((record["entity"] or {}).get("uuid", ""))
        subject = stamped or self._subject_of(data) or self.only(self.spelt(_words(kind)))
        return list(self._split(Part(subject, kind, (), data)))

    def _split(self, part: Part) -> Iterator[Part]:
        value, kind = part.value, part.kind
        others = self.found(value) - {part.subject}
        if not others:
            yield part
        elif part.subject is None and len(others) == 1 and isinstance(value, str):
            yield Part(others.pop(), kind, part.path, value)
        elif isinstance(value, dict):
            rest = {}
            for key, each in value.items():
                if not self.found([key, each]) - {part.subject}:
                    rest[key] = each
                    continue
                named = self.only(key)
                subject = named or self._subject_of(each) or part.subject
                path = part.path if named else step(part.path, key)
                yield from self._split(Part(subject, kind, path, each))
            yield Part(part.subject, kind, part.path, rest)
        elif isinstance(value, list):
            for each in value:
                subject = self._subject_of(each) or part.subject
                yield from self._split(Part(subject, kind, part.path, each))
        else:
            # A name is taken to head what follows it. That is a guess, so the path is no plain one.
            _, *pieces = re.split(self.pattern, value)
            for word, text in zip(pieces[::2], pieces[1::2], strict=True):
                yield Part(self.named(word), kind, (*part.path, "text"), text)

    def _subject_of(self, value: Any) -> str | None:
        """The one name among an object's or a list's own strings."""
        entries = value.values() if isinstance(value, dict) else value
        if not isinstance(value, dict | list):
            return None
        return self.only([each for each in entries if isinstance(each, str)])

    def _place(self, values: list[Any]) -> str | None:
        is_pos = len(values) == len("xyz") and all(isinstance(it, int | float) for it in values)
        name = self._places.get(tuple(values)) if is_pos else None
        return name and name.lower()


def step(path: Path, key: str) -> Path:
    """Extend a path. Keys that differ only by a number, as slots do, give the same one."""
    return (*path, re.sub("[^a-z]", "", key))


def _words(key: str) -> str:
    """Part the words of a key in camel case."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key)
