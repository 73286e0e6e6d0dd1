"""What the bridge knows of the game's items and blocks, from the table built with `sim`."""

from functools import cache

import msgspec

from tickproof import assets
from tickproof.formats.block_states import block_id, properties

Colour = tuple[int, int, int]
Bounds = tuple[float, float, float, float, float, float]
"""The lowest and the highest corner of a box inside a block's cell."""

CUBE: Bounds = (0, 0, 0, 1, 1, 1)

_PALE: Colour = (196, 204, 214)


class _Kind(msgspec.Struct):
    modelled: bool


class _Block(_Kind):
    color: str
    outlines: list[int]
    """Each state's place among the shapes. The last property changes fastest."""
    properties: dict[str, list[str]]
    defaults: dict[str, str]
    block_entity: str


class _Entity(_Kind):
    width: float
    height: float


class _Table(msgspec.Struct):
    items: dict[str, int]
    blocks: dict[str, _Block]
    shapes: list[list[Bounds]]
    entities: dict[str, _Entity]
    heights: dict[str, tuple[int, int]]
    max_count: int


@cache
def _table() -> _Table:
    return msgspec.json.decode(assets.game_data_file().read_bytes(), type=_Table)


def stack_sizes() -> dict[str, int]:
    """Every item's id, and how many of it fit in a slot."""
    return _table().items


def is_modelled(name: str) -> bool:
    """Whether `sim` has rules for the block or entity type of this id."""
    kind = _table().blocks.get(name) or _table().entities.get(name)
    return kind is not None and kind.modelled


def max_count() -> int:
    """The most items that any stack can hold."""
    return _table().max_count


def heights(dimension: str) -> tuple[int, int] | None:
    """The lowest and the highest y of a dimension, or None if `sim` does not have it."""
    return _table().heights.get(dimension)


def is_entity(name: str) -> bool:
    """Whether the game has an entity type of this id."""
    return name in _table().entities


def block_properties(name: str) -> dict[str, list[str]] | None:
    """The values that each property of a block can have, or None if there is no such block."""
    block = _table().blocks.get(name)
    return block.properties if block else None


def default_properties(name: str) -> dict[str, str]:
    """The value that each property of a block has unless a state gives one."""
    block = _table().blocks.get(name)
    return block.defaults if block else {}


def block_entity_type(name: str) -> str:
    """The id of a block's block entity. Empty if it has none, or is no block."""
    block = _table().blocks.get(name)
    return block.block_entity if block else ""


def property_names(name: str) -> set[str]:
    """The names of a block's properties. An unknown block has none."""
    block = _table().blocks.get(name)
    return set(block.properties) if block else set()


def entity_size(name: str) -> tuple[float, float]:
    """An entity type's width and height. An unknown one has half a block of each."""
    entity = _table().entities.get(name)
    return (entity.width, entity.height) if entity else (0.5, 0.5)


def outline(state: str) -> list[Bounds]:
    """The boxes of a state's shape. A missing or unknown property counts as the default."""
    block = _table().blocks.get(block_id(state))
    if block is None:
        return [CUBE]
    given, index = dict(each.partition("=")[::2] for each in properties(state)), 0
    for name, values in block.properties.items():
        value = given[name] if given.get(name) in values else block.defaults[name]
        index = index * len(values) + values.index(value)
    return _table().shapes[block.outlines[index]]


def appearance(state: str) -> tuple[Colour, Bounds]:
    """A block's colour on a map, and the box around its shape."""
    block = _table().blocks.get(block_id(state))
    if block is None:
        return _PALE, CUBE
    red, green, blue = bytes.fromhex(block.color.removeprefix("#"))
    # Maps leave out glass, rails and the like, which the table gives as black.
    colour = (red, green, blue) if red or green or blue else _PALE
    x0, y0, z0, x1, y1, z1 = zip(*outline(state) or [CUBE], strict=True)
    return colour, (min(x0), min(y0), min(z0), max(x1), max(y1), max(z1))
