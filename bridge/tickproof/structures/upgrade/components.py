"""Changes to item components since 1.20.5."""

from nbtlib.tag import Byte, Compound, Float, List, Numeric, String

from tickproof.nbt.tags import list_of
from tickproof.structures.upgrade.block_entities import key_named
from tickproof.structures.upgrade.editing import get, id_tag, put, rename, take

# The components that could hide their own tooltip, each with the key that held its value.
_HIDEABLE = {
    "can_place_on": "predicates",
    "can_break": "predicates",
    "trim": None,
    "unbreakable": None,
    "dyed_color": "rgb",
    "attribute_modifiers": "modifiers",
    "enchantments": "levels",
    "stored_enchantments": "levels",
    "jukebox_playable": "song",
}
_ADDITIONAL = """
    banner_patterns bees block_entity_data block_state bundle_contents charged_projectiles
    container container_loot firework_explosion fireworks instrument map_id painting/variant
    pot_decorations potion_contents tropical_fish/pattern written_book_content
""".split()  # noqa: SIM905
_EATING_SECONDS = 1.6


def consumable(components: Compound) -> None:
    """How a food is eaten moved to components of its own."""
    food = get(components, "minecraft:food", Compound)
    if food is None:
        return
    seconds = food.pop("eat_seconds", Float(_EATING_SECONDS))
    eating = components["minecraft:consumable"] = Compound(consume_seconds=seconds)
    effects = [
        Compound(
            type=id_tag("apply_effects"),
            effects=list_of([it["effect"]]),
            probability=it.get("probability", Float(1)),
        )
        for it in take(food, "effects", List) or ()
        if isinstance(it, Compound) and "effect" in it
    ]
    eating["on_consume_effects"] = list_of(effects)
    put(components, "minecraft:use_remainder", food.pop("using_converts_to", None))


def damage_resistant(components: Compound) -> None:
    """Resisting fire became one case of resisting damage."""
    if components.pop("minecraft:fire_resistant", None) is not None:
        components["minecraft:damage_resistant"] = Compound(types=String("#minecraft:is_fire"))


def lock(components: Compound) -> None:
    """A lock was the name of its key, and is now a test for an item."""
    put(components, "minecraft:lock", key_named(take(components, "minecraft:lock", String)))


def models(components: Compound) -> None:
    """A model's number became a list, and an equipment's model its asset."""
    if (number := take(components, "minecraft:custom_model_data", Numeric)) is not None:
        components["minecraft:custom_model_data"] = Compound(floats=list_of([Float(number)]))
    rename(get(components, "minecraft:equippable", Compound) or Compound(), {"model": "asset_id"})


def tooltip_display(components: Compound) -> None:
    """What a tooltip hides is now in one component, and the others hold just their value."""
    hidden = []
    for name, key in _HIDEABLE.items():
        if (wrapper := get(components, id_tag(name), Compound)) is not None:
            if wrapper.pop("show_in_tooltip", 1) == 0:
                hidden.append(id_tag(name))
            put(components, f"minecraft:{name}", wrapper.get(key) if key else None)
    if components.pop("minecraft:hide_additional_tooltip", None) is not None:
        hidden += [name for name in map(id_tag, _ADDITIONAL) if name in components]
    hides_all = components.pop("minecraft:hide_tooltip", None) is not None
    display = Compound(hide_tooltip=Byte(1)) if hides_all else Compound()
    put(display, "hidden_components", list_of(hidden) or None)
    put(components, "minecraft:tooltip_display", display or None)
