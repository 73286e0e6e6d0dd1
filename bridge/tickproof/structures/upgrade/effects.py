"""Status effects, which were numbered and are now named."""

from nbtlib.tag import Compound, Int, List, NumericInteger, String

from tickproof.nbt.tags import Tag
from tickproof.structures.upgrade.editing import entries, get, id_tag, numbered, put, rename, take

_EFFECTS = """
    speed slowness haste mining_fatigue strength instant_health instant_damage jump_boost nausea
    regeneration resistance fire_resistance water_breathing invisibility blindness night_vision
    hunger weakness poison wither health_boost absorption saturation glowing levitation luck unluck
    slow_falling conduit_power dolphins_grace bad_omen hero_of_the_village darkness
""".split()  # noqa: SIM905
_KEYS = {
    "Ambient": "ambient",
    "Amplifier": "amplifier",
    "Duration": "duration",
    "EffectDuration": "duration",
    "HiddenEffect": "hidden_effect",
    "ShowIcon": "show_icon",
    "ShowParticles": "show_particles",
}
_LISTS = {
    "ActiveEffects": "active_effects",
    "CustomPotionEffects": "custom_potion_effects",
    "Effects": "effects",
}


def of_beacon(data: Compound) -> None:
    """Name a beacon's two effects."""
    put(data, "primary_effect", _name(take(data, "Primary", NumericInteger)))
    put(data, "secondary_effect", _name(take(data, "Secondary", NumericInteger)))


def of_entity(data: Compound) -> None:
    """Name the effects that a mob has, or that an arrow or a cloud gives."""
    for old, new in _LISTS.items():
        for effect in entries(data, old):
            _rename_effect(effect)
        put(data, new, take(data, old, List))


def of_item(stack: Compound) -> None:
    """Name the effects of a potion or a suspicious stew."""
    if tag := get(stack, "tag", Compound):
        of_entity(tag)


def potion_contents(data: Compound, colour_key: str) -> Compound:
    """Take a potion's kind, colour and effects out of its old data."""
    contents = Compound()
    if (potion := take(data, "Potion", String)) and id_tag(potion) != "minecraft:empty":
        contents["potion"] = id_tag(potion)
    put(contents, "custom_color", take(data, colour_key, Int))
    for key in ("custom_potion_effects", "effects"):
        put(contents, "custom_effects", take(data, key, List) or None)
    return contents


def as_potion_contents(data: Compound) -> str | None:
    """A cloud now holds its potion in one place. An arrow holds it in its item."""
    contents = potion_contents(data, "Color")
    if contents and data.get("id") == "minecraft:arrow":
        return "an arrow's potion is left out"
    put(data, "potion_contents", contents or None)
    return None


def _name(number: Tag | None) -> String | None:
    name = None if number is None else numbered(_EFFECTS, number - 1)
    return id_tag(name) if name else None


def _rename_effect(effect: Compound | None) -> None:
    while effect:
        for key in ("Id", "EffectId"):
            put(effect, "id", _name(take(effect, key, NumericInteger)))
        rename(effect, _KEYS)
        effect = get(effect, "hidden_effect", Compound)
