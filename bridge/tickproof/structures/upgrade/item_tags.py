"""A stack's `Count` and `tag`, which became `count` and `components` in 1.20.5.

Each converter takes what it knows out of the tag, and yields components as 1.20.5 spelt them. A
default, such as no damage, yields nothing, so that the stack merges with a plain one. What is left
of the tag becomes custom data, so that stacks which did not merge still do not.
"""

from collections.abc import Callable, Iterator

from nbtlib.tag import Byte, Compound, Int, List, Numeric, NumericInteger, String

from tickproof.formats.game_data import block_entity_type
from tickproof.nbt.fields import without
from tickproof.nbt.tags import Tag, list_of
from tickproof.structures.upgrade import block_entities, item_kinds
from tickproof.structures.upgrade.editing import entries, get, id_tag, name_of, numbered, put, take
from tickproof.structures.upgrade.item_kinds import Found
from tickproof.structures.upgrade.text import as_json

_MOVED = {"CustomModelData": "custom_model_data", "EntityTag": "entity_data", "Trim": "trim"}
_HIDE_FLAGS = (
    "enchantments",
    "attribute_modifiers",
    "unbreakable",
    "can_break",
    "can_place_on",
    "stored_enchantments",
    "dyed_color",
    "trim",
)
_HIDE_ADDITIONAL = 32
_RENAMED_ENCHANTMENTS = {"minecraft:sweeping": "minecraft:sweeping_edge"}
_MAX_LEVEL = 255


def lore_as_json(stack: Compound) -> None:
    """Lines of lore were plain words, and became text."""
    display = get(get(stack, "tag", Compound) or Compound(), "display", Compound) or Compound()
    if lore := get(display, "Lore", List):
        display["Lore"] = list_of(as_json(it) if isinstance(it, String) else it for it in lore)


def as_components(stack: Compound) -> str | None:
    """Convert one stack, but not the stacks inside it."""
    if (count := take(stack, "Count", Numeric)) is not None:
        stack["count"] = Int(max(-1, min(count, 127)))
    tag = take(stack, "tag", Compound)
    if not tag:
        return None
    name = name_of(stack)
    converters: list[Callable[[Compound], Found]] = [_plain, _enchantments, _display, _adventure]
    found = dict(it for convert in converters for it in convert(tag))
    found.update([*_block_entity(tag, name), *item_kinds.components(tag, name)])
    components = {key: value for key, value in found.items() if value is not None}
    _hide(components, take(tag, "HideFlags", NumericInteger) or 0)
    put(components, "custom_data", tag or None)
    named = Compound({f"minecraft:{key}": value for key, value in components.items()})
    put(stack, "components", Compound(get(stack, "components", Compound) or {}, **named) or None)
    return f"unknown item data is kept as custom data: {', '.join(sorted(tag))}" if tag else None


def _plain(tag: Compound) -> Found:
    for old, new in _MOVED.items():
        yield new, tag.pop(old, None)
    for old, new in (("Damage", "damage"), ("RepairCost", "repair_cost")):
        if number := get(tag, old, Int):
            yield new, number
        take(tag, old, Int)
    if take(tag, "Unbreakable", Numeric):
        yield "unbreakable", Compound()
    if modifiers := take(tag, "AttributeModifiers", List):
        yield "attribute_modifiers", Compound(modifiers=modifiers)
    if properties := take(tag, "BlockStateTag", Compound):
        yield "block_state", Compound({key: _property(it) for key, it in properties.items()})


def _property(value: Tag) -> Tag:
    if isinstance(value, Byte) and value in (0, 1):
        return String("true" if value else "false")
    return String(int(value)) if isinstance(value, NumericInteger) else value


def _enchantments(tag: Compound) -> Found:
    for old, new in (
        ("Enchantments", "enchantments"),
        ("StoredEnchantments", "stored_enchantments"),
    ):
        levels = Compound()
        for entry in entries(tag, old):
            name, level = get(entry, "id", String), get(entry, "lvl", NumericInteger)
            if name and level and level > 0:
                key = str(id_tag(name))
                levels[_RENAMED_ENCHANTMENTS.get(key, key)] = Int(min(level, _MAX_LEVEL))
        listed = take(tag, old, List)
        if levels:
            yield new, Compound(levels=levels)
        elif listed:  # An entry with no enchantment in it was the way to make an item shine.
            yield "enchantment_glint_override", Byte(1)


def _display(tag: Compound) -> Found:
    display = get(tag, "display", Compound)
    if display is None:
        return
    yield "custom_name", take(display, "Name", String)
    yield "lore", take(display, "Lore", List) or None
    yield "map_color", take(display, "MapColor", Int)
    if (colour := take(display, "color", Int)) is not None:
        yield "dyed_color", Compound(rgb=colour)
    if key := take(display, "LocName", String):
        yield "item_name", Compound(translate=key)
    if not display:
        del tag["display"]


def _adventure(tag: Compound) -> Found:
    """Lists of plain block names are converted. One with states or NBT stays custom data."""
    for old, new in (("CanDestroy", "can_break"), ("CanPlaceOn", "can_place_on")):
        names = get(tag, old, List)
        if names and all(isinstance(it, String) and not set(it) & set("[{") for it in names):
            yield new, Compound(predicates=list_of(Compound(blocks=it) for it in tag.pop(old)))


def _block_entity(tag: Compound, name: str) -> Found:
    data = take(tag, "BlockEntityTag", Compound)
    if not data:
        return
    block_entities.banner_patterns(data)
    block_entities.bees(data)
    yield "lock", take(data, "Lock", String) or None
    yield "banner_patterns", take(data, "patterns", List) or None
    yield "bees", take(data, "bees", List) or None
    yield "pot_decorations", take(data, "sherds", List)
    yield "note_block_sound", take(data, "note_block_sound", String)
    if colour := numbered(block_entities.COLOURS, take(data, "Base", NumericInteger)):
        yield "base_color", String(colour)
    if table := take(data, "LootTable", String):
        loot = Compound(loot_table=table)
        put(loot, "seed", take(data, "LootTableSeed", NumericInteger) or None)
        yield "container_loot", loot
    yield "container", list_of(_slots(data, name)) or None
    if data.keys() - {"id"}:
        kind = block_entity_type(str(id_tag(name)))
        yield "block_entity_data", Compound(data, id=String(kind)) if kind else data


def _slots(data: Compound, name: str) -> Iterator[Compound]:
    stacks = entries(data, "Items")
    take(data, "Items", List)
    if name == "decorated_pot" and (stack := take(data, "item", Compound)):
        stacks.append(stack)
    for stack in stacks:
        yield Compound(
            slot=Int((get(stack, "Slot", Byte) or 0) & 0xFF), item=without(stack, "Slot")
        )


def _hide(components: dict[str, Tag], flags: int) -> None:
    for bit, name in enumerate(_HIDE_FLAGS):
        if flags >> bit & 1 and isinstance(components.get(name), Compound):
            components[name]["show_in_tooltip"] = Byte(0)
    if flags & _HIDE_ADDITIONAL:
        components["hide_additional_tooltip"] = Compound()
