"""How a result reads as text. The text is made from the JSON result, so the two agree."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tickproof.formats.block_states import short

Document = dict[str, Any]


class Table(NamedTuple):
    """Rows under headings. Each cell is shown by `plain`."""

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


Lines = Iterator[str | Table]
Show = Callable[[Document], Iterable[str | Table]]


def plain(value: object) -> str:
    """A value on one line, with as little punctuation as keeps it clear."""
    if value is None or value in ([], {}):
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return repr(round(value, 4))
    if isinstance(value, list) and not any(isinstance(item, dict | list) for item in value):
        return (", " if isinstance(value[0], str) else " ").join(map(plain, value))
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else str(value)


def stacks(items: Iterable[Document]) -> str:
    """An inventory on one line: `0: 3 stone, 4: 1 dirt`."""
    shown = (
        f"{item['slot']}: {item['count']} {short(item['id'])}{item.get('components', '')}"
        for item in items
    )
    return ", ".join(shown) or "empty"


def fields(result: Document) -> Lines:
    """One line for each key."""
    width = max(map(len, result), default=0)
    for key, value in result.items():
        if key != "receipt":
            yield f"{key:<{width}}  {plain(value)}"


def verdict_line(result: Document) -> str:
    """A verdict, never without its engine."""
    return f"Verdict: {result['verdict'].upper()} on engine {result['engine']}. {result['reason']}"
