"""Attributes of entities, and the modifiers that entities and items have for them."""

import re
from uuid import UUID

from nbtlib.tag import Compound, IntArray, List, Long, NumericInteger, String

from tickproof.nbt.tags import tag_uuid, uuid_tag
from tickproof.structures.upgrade.editing import entries, get, id_tag, numbered, put, rename, take

_OPERATIONS = ("add_value", "add_multiplied_base", "add_multiplied_total")
_OWNER = re.compile(r"^(minecraft:)?(generic|horse|player|zombie)\.")
_KEYS = {"AttributeName": "type", "Amount": "amount", "Slot": "slot", "UUID": "uuid"}


def join_uuid(data: Compound, most: str, least: str) -> IntArray | None:
    """Take a UUID that is stored as two longs, and return it as four ints."""
    high, low = take(data, most, Long), take(data, least, Long)
    if high is None or low is None:
        return None
    return uuid_tag(UUID(int=high.as_unsigned << 64 | low.as_unsigned))


def of_entity(data: Compound) -> None:
    """An entity's attributes got lower-case keys, and their modifiers an id."""
    put(data, "attributes", take(data, "Attributes", List))
    for attribute in entries(data, "attributes"):
        rename(attribute, {"Name": "id", "Base": "base", "Modifiers": "modifiers"})
        for modifier in entries(attribute, "modifiers"):
            _modifier(modifier)


def short_names(data: Compound) -> None:
    """An attribute's name lost its prefix, such as `generic.`."""
    for attribute in entries(data, "attributes"):
        _shorten(attribute, "id")


def of_components(components: Compound) -> None:
    """Bring an item's modifiers up from any earlier spelling."""
    key = "minecraft:attribute_modifiers"
    wrapper = get(components, key, Compound)
    for modifier in entries(wrapper, "modifiers") if wrapper else entries(components, key):
        _modifier(modifier)
        _shorten(modifier, "type")


def _modifier(modifier: Compound) -> None:
    rename(modifier, _KEYS)
    put(modifier, "uuid", join_uuid(modifier, "UUIDMost", "UUIDLeast"))
    if operation := numbered(_OPERATIONS, take(modifier, "Operation", NumericInteger)):
        modifier["operation"] = String(operation)
    uuid = take(modifier, "uuid", IntArray)
    if uuid is not None and len(uuid) == 4:
        modifier["id"] = id_tag(str(tag_uuid(uuid)))
    for key in ("Name", "name"):
        modifier.pop(key, None)


def _shorten(data: Compound, key: str) -> None:
    if name := get(data, key, String):
        # Before 1.16 the words of a name were run together, as in `generic.maxHealth`.
        data[key] = id_tag(re.sub("(?=[A-Z])", "_", _OWNER.sub("", name)).lower())
