"""Comparing tags by type and bits. To nbtlib's `==`, `1b` is `1` and a NaN is not itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from nbtlib.tag import Array, Compound, List

from tickproof.nbt import floats
from tickproof.nbt.cursor import WORD
from tickproof.nbt.printer import canonical_snbt
from tickproof.nbt.strings import quote, utf16
from tickproof.nbt.tags import Tag

_CONTAINERS = (Compound, List, Array)


@dataclass(frozen=True)
class Difference:
    """One place where two tags disagree."""

    path: str
    """An NBT path, such as `Items[0].count`; empty for the root."""
    left: str | None
    """The first tag's value there as canonical SNBT, or None if it has none."""
    right: str | None
    """The same for the second tag."""


def differences(left: Tag, right: Tag) -> Iterator[Difference]:
    """Yield every disagreement, in the order of canonical SNBT. Key order does not count."""
    pending = [("", left, right)]
    while pending:
        path, left, right = pending.pop()
        same_type = left is not None and right is not None and left.tag_id == right.tag_id
        if same_type and isinstance(left, _CONTAINERS):
            pending.extend(reversed(_children(path, left, right)))
        elif not same_type or _value(left) != _value(right):
            yield Difference(path, _text(left), _text(right))


def first_difference(left: Tag, right: Tag) -> Difference | None:
    """Return the first disagreement, or None if the tags are the same."""
    return next(differences(left, right), None)


def matches(pattern: Tag, tag: Tag) -> bool:
    """Tell whether a tag passes the partial match of path filters and `nbt=` selectors.

    The tag may have more keys than the pattern, and more list elements in any order; but an empty
    list matches only an empty list.
    """
    # all() and any() would add stack frames, and 512 levels of nesting would then overflow.
    if isinstance(pattern, Compound) and isinstance(tag, Compound):
        for key, wanted in pattern.items():
            if key not in tag or not matches(wanted, tag[key]):
                return False
        return True
    if isinstance(pattern, List) and isinstance(tag, List) and pattern:
        for wanted in pattern:
            for item in tag:
                if matches(wanted, item):
                    break
            else:
                return False
        return len(tag) >= len(pattern)
    return first_difference(pattern, tag) is None


def _children(path: str, left: Tag, right: Tag) -> list[tuple[str, Tag, Tag]]:
    if isinstance(left, Compound):
        keys = sorted(left.keys() | right.keys(), key=utf16)
        return [(_key_path(path, key), dict.get(left, key), dict.get(right, key)) for key in keys]
    if isinstance(left, Array) and left.tolist() == right.tolist():
        return []
    return [(f"{path}[{index}]", *pair) for index, pair in enumerate(zip_longest(left, right))]


def _key_path(path: str, key: str) -> str:
    return f"{path}.{_key_step(key)}" if path else _key_step(key)


@lru_cache(maxsize=256)
def _key_step(key: str) -> str:
    is_bare = "." not in key and WORD.fullmatch(key.replace(":", "_"))
    return key if is_bare else quote(key)


def _value(tag: Tag) -> object:
    return floats.to_bits(tag) if isinstance(tag, float) else tag


def _text(tag: Tag | None) -> str | None:
    return None if tag is None else canonical_snbt(tag)
