"""Where 26.2 keeps stacks, entities, states and text inside other data."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum

from nbtlib.tag import Compound, List

from tickproof.nbt.tags import Tag, list_of


class Kind(StrEnum):
    """A kind of object in the game's data."""

    STATE = "state"
    BLOCK_ENTITY = "block entity"
    ENTITY = "entity"
    ITEM = "item"
    COMPONENTS = "components"
    TEXT = "text"


STATE, BLOCK_ENTITY, ENTITY, ITEM, COMPONENTS, TEXT = Kind

# A path is keys joined by dots. It runs through every element of a list, and `*` is any key.
_PATHS = {
    BLOCK_ENTITY: {
        ITEM: "Items item Book RecordItem config.key_item shared_data.display_item "
        "server_data.items_to_eject",
        ENTITY: "bees.entity_data SpawnData.entity SpawnPotentials.data.entity",
        STATE: "blockState",
        COMPONENTS: "components lock.components",
        TEXT: "CustomName custom_name LastOutput front_text.messages back_text.messages "
        "front_text.filtered_messages back_text.filtered_messages",
    },
    ENTITY: {
        ITEM: "Items Item item Inventory equipment.* FireworksItem weapon "
        "Offers.Recipes.buy Offers.Recipes.buyB Offers.Recipes.sell",
        ENTITY: "Passengers SpawnData.entity SpawnPotentials.data.entity",
        BLOCK_ENTITY: "TileEntityData",
        STATE: "BlockState DisplayState block_state carriedBlockState inBlockState",
        TEXT: "CustomName LastOutput text",
    },
    ITEM: {COMPONENTS: "components"},
    COMPONENTS: {
        ITEM: "minecraft:container.item minecraft:bundle_contents minecraft:charged_projectiles "
        "minecraft:use_remainder",
        ENTITY: "minecraft:entity_data minecraft:bees.entity_data",
        BLOCK_ENTITY: "minecraft:block_entity_data",
        COMPONENTS: "minecraft:lock.components",
        TEXT: "minecraft:custom_name minecraft:item_name minecraft:lore "
        "minecraft:written_book_content.pages.raw minecraft:written_book_content.pages.filtered",
    },
}

Edit = Callable[[Kind, Tag], Tag | None]
"""Takes an object, and returns what is to stand in its place. None removes it."""


def _by_first_key(paths: dict[Kind, str]) -> dict[str, list[tuple[Kind, list[str]]]]:
    found: dict[str, list[tuple[Kind, list[str]]]] = {}
    for kind, listed in paths.items():
        for path in listed.split():
            found.setdefault(path.partition(".")[0], []).append((kind, path.split(".")))
    return found


_NESTED = {kind: _by_first_key(_PATHS.get(kind, {})) for kind in Kind}


def edit_nested(kind: Kind, data: Compound, edit: Edit) -> None:
    """Pass each object that lies directly inside another to `edit`, and store what it returns."""
    nested = _NESTED[kind]
    for key in list(filter(nested.__contains__, data)):
        for inner, path in nested[key]:
            _edited(data, path, inner, edit)


def everything_in(kind: Kind, data: Compound) -> Iterator[tuple[Kind, Compound]]:
    """Yield an object, and all that lie inside it at any depth, except text."""
    pending = [(kind, data)]

    def collect(inner: Kind, tag: Tag) -> Tag:
        if inner is not TEXT and isinstance(tag, Compound):
            pending.append((inner, tag))
        return tag

    while pending:
        yield (found := pending.pop())
        edit_nested(*found, collect)


def riders_of(entity: Compound) -> list[Compound]:
    """Return the entities that ride directly on another."""
    riders = entity.get("Passengers")
    return [it for it in riders if isinstance(it, Compound)] if isinstance(riders, List) else []


def with_riders(entity: Compound) -> Iterator[Compound]:
    """Yield an entity's data, and that of everything that rides on it."""
    yield entity
    for rider in riders_of(entity):
        yield from with_riders(rider)


def _edited(tag: Tag, path: Sequence[str], kind: Kind, edit: Edit) -> Tag | None:
    if isinstance(tag, List):
        items = [_edited(item, path, kind, edit) for item in tag]
        return list_of(item for item in items if item is not None)
    if not path:
        return edit(kind, tag)
    if isinstance(tag, Compound):
        for key in list(tag) if path[0] == "*" else tag.keys() & {path[0]}:
            if (new := _edited(tag[key], path[1:], kind, edit)) is None:
                del tag[key]
            else:
                tag[key] = new
    return tag
