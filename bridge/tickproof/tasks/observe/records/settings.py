"""Finding the settings of a lock's inputs that a record gives."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tickproof.formats.spec import Pos
from tickproof.tasks.observe.records.parts import Names, Part, Path, step

_ON_KEY = re.compile(r"(?:levers?|inputs?)?(?:on|powered|active)(?:levers?|inputs?)?")
_OFF_KEY = re.compile(r"(?:levers?|inputs?)?(?:off|unpowered|inactive)(?:levers?|inputs?)?")
_STATE_KEY = re.compile(rf"|levers?|inputs?|(?:lever)?states?|setting|value|{_ON_KEY.pattern}")
_SWITCH = r"(?:(?:minecraft:)?\w*\[[^\]]*)?(?:powered\W{1,3})?(on|off|true|false|1|0)\b"
_ON = {"on", "true", "1"}


@dataclass(frozen=True)
class Setting:
    """The inputs that a record gives as on."""

    path: Path
    on: frozenset[str]
    sure: bool = False
    whole: bool = True
    """False if it tells of one input, so that other records may tell of the rest."""


class SettingFinder:
    """Finds lists of the inputs that are on or off, and the state of each input."""

    def __init__(self, inputs: Mapping[Pos, str]) -> None:
        self.names = Names({name: name for name in inputs.values()}, inputs)
        self._order = list(inputs.values())

    def find(self, parts: Iterable[Part]) -> list[Setting]:
        """Return the settings in the parts of one tick."""
        found = (it for part in parts for it in self._find(part.value, (part.kind, "")))
        return list(_gathered(found))

    def _find(self, value: Any, path: Path) -> Iterator[Setting]:
        if isinstance(value, dict):
            yield from self._in_object(value, path)
        elif isinstance(value, str):
            yield from self._in_text(value, path)
        elif not isinstance(value, list):
            return
        elif any(isinstance(entry, dict | list) for entry in value):
            yield from _gathered(it for entry in value for it in self._find(entry, path))
        else:
            text = "; ".join(str(entry).lower() for entry in value)
            yield from self._in_text(text, path, listed=True)

    def _in_object(self, fields: dict[str, Any], path: Path) -> Iterator[Setting]:
        states, rest = {}, dict(fields)
        for key, value in fields.items():
            if (name := self.names.only(key)) and (on := _switch(value)) is not None:
                states[name] = on
                del rest[key]
        if not states and (name := self.names.only(fields)) and (on := _switch(fields)) is not None:
            states, rest = {name: on}, {}
        if states:
            yield self._of_states(states, path)
        for key, value in rest.items():
            yield from self._find(value, step(path, key))

    def _in_text(self, text: str, path: Path, *, listed: bool = False) -> Iterator[Setting]:
        text = re.split(r"\boff\s*[:=]", text)[0]
        pairs = re.findall(rf"{self.names.pattern}[^\w;,]{{1,4}}{_SWITCH}", text)
        states = {self.names.named(word): state in _ON for word, state in pairs}
        named = frozenset(self.names.found(text))
        if not named and re.fullmatch(r"(?:\W*(?:true|false|0|1))+\W*", text):
            bits = re.findall("true|false|0|1", text)
            if len(bits) == len(self._order):
                on = (name for name, bit in zip(self._order, bits, strict=True) if bit in _ON)
                yield Setting(path, frozenset(on))
        elif states and (len(states) == len(named) or not all(states.values())):
            yield self._of_states(states, path)
        elif _OFF_KEY.fullmatch(path[-1]):
            yield Setting(path, frozenset(self._order) - named)
        elif named or (listed and not text):
            whole = listed or len(named) > 1
            yield Setting(path, named, whole and bool(_ON_KEY.fullmatch(path[-1])), whole)

    def _of_states(self, states: Mapping[str, bool], path: Path) -> Setting:
        on = frozenset(name for name, state in states.items() if state)
        sure = len(states) == len(self._order) and bool(_STATE_KEY.fullmatch(path[-1]))
        return Setting(path, on, sure, whole=len(states) > 1)


def rivals(setting: Setting, among: Sequence[Setting]) -> int:
    """Count the other settings that stand in the same field."""
    return len({it.on for it in among if it.path == setting.path} - {setting.on})


def _gathered(settings: Iterable[Setting]) -> Iterator[Setting]:
    """Join what is told one input at a time."""
    single: defaultdict[Path, set[str]] = defaultdict(set)
    for setting in settings:
        if setting.whole:
            yield setting
        else:
            single[setting.path] |= setting.on
    yield from (Setting(path, frozenset(on)) for path, on in single.items())


def _switch(value: Any) -> bool | None:
    """Whether a value says on or off. An object does so in its one field for that."""
    if isinstance(value, dict):
        states = {
            _switch(it) for key, it in value.items() if _STATE_KEY.fullmatch(step((), key)[0])
        }
        states.discard(None)
        return states.pop() if len(states) == 1 else None
    match = re.match(_SWITCH, str(value).lower())
    return match[1] in _ON if match else None
