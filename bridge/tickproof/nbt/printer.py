"""Printing SNBT. Every form reads back to the same tag, bit for bit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from nbtlib.tag import Array, Compound, List, String

from tickproof.nbt.cursor import WORD
from tickproof.nbt.numbers import format_floating
from tickproof.nbt.strings import game_quote, quote, utf16
from tickproof.nbt.tags import Tag

_INDENT = "    "
_WIDTH = 100


def to_snbt(tag: Tag, *, pretty: bool = False) -> str:
    """Print a tag in the game's style; `pretty` spreads what is long over indented lines."""
    return (_PRETTY if pretty else _GAME).print(tag, 0)


def canonical_snbt(tag: Tag) -> str:
    """Print a tag as the audit log does. Equal tags give equal text."""
    return _CANONICAL.print(tag, 0)


@dataclass(frozen=True, eq=False)
class _Printer:
    space: str
    quote: Callable[[str], str]
    sort_keys: bool
    pretty: bool

    def print(self, tag: Tag, depth: int) -> str:
        # Comprehensions would add stack frames, and 512 levels of nesting would then overflow.
        parts = []
        if isinstance(tag, Compound):
            for key, label in _labels(self, tuple(tag)):
                parts.append(label + self.print(dict.get(tag, key), depth + 1))
            return f"{{{self._join(parts, depth)}}}"
        if isinstance(tag, List):
            for item in tag:
                parts.append(self.print(item, depth + 1))  # noqa: PERF401
            return f"[{self._join(parts, depth)}]"
        return self._leaf(tag)

    def _leaf(self, tag: Tag) -> str:
        if isinstance(tag, String):
            return self.quote(tag)
        if isinstance(tag, float):
            return format_floating(tag)
        if isinstance(tag, Array):
            suffix = tag.wrapper.suffix.upper()
            elements = ",".join(f"{self.space}{element}{suffix}" for element in tag.tolist())
            return f"[{tag.array_prefix};{elements}]"
        return f"{int(tag)}{tag.suffix}"

    def _join(self, parts: list[str], depth: int) -> str:
        line = f",{self.space}".join(parts)
        if not (self.pretty and parts):
            return line
        margin = "\n" + _INDENT * depth
        if len(margin) + len(line) <= _WIDTH and "\n" not in line:
            return line
        return ",".join(margin + _INDENT + part for part in parts) + margin


@lru_cache(maxsize=256)
def _labels(printer: _Printer, keys: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each key in printing order, with its text. Cached, since many compounds share their keys."""
    return [
        (key, f"{key if WORD.fullmatch(key) else printer.quote(key)}:{printer.space}")
        for key in (sorted(keys, key=utf16) if printer.sort_keys else keys)
    ]


_GAME = _Printer(" ", game_quote, sort_keys=False, pretty=False)
_PRETTY = _Printer(" ", game_quote, sort_keys=False, pretty=True)
_CANONICAL = _Printer("", quote, sort_keys=True, pretty=False)
