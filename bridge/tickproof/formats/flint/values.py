"""Blocks, items and slots as Flint spells them. Each function raises `Mistake`."""

import json
import re
from typing import Any

from tickproof.formats import game_data
from tickproof.formats.typed import Mistake, namespaced, suggest
from tickproof.nbt.states import join_state, split_state
from tickproof.nbt.tags import NbtError

SLOTS = (
    *(f"hotbar{number}" for number in range(1, 10)),
    *("off_hand", "helmet", "chestplate", "leggings", "boots"),
)
_NOTHING = (None, "None", "empty", "air", "minecraft:air")
_RAW_SNBT = re.compile(r"[{[].*|true|false|-?[\d.]+[bslfd]", re.IGNORECASE | re.DOTALL)


def block_state(block: Any) -> str:
    """Spell a block as commands do. Its properties may stand beside `id` or under `properties`."""
    given = dict(block) if isinstance(block, dict) else {"id": block}
    text, nested = given.pop("id", None), given.pop("properties", {})
    try:
        name, values = split_state(
            text if isinstance(text, str) and isinstance(nested, dict) else ""
        )
    except NbtError as error:
        fix = 'Write it like {"id": "minecraft:lever", "powered": true}.'
        raise Mistake(f"{json.dumps(block)[:80]} is not a block", fix) from error
    for key, value in (given | nested).items():
        values[key] = value if isinstance(value, str) else json.dumps(value)
    allowed = game_data.block_properties(name)
    if allowed is None:
        raise Mistake(f"26.2 has no block {name}", "Check its id.")
    for key, value in values.items():
        if key not in allowed:
            known = f"Its properties are: {', '.join(allowed) or 'none'}."
            raise Mistake(f"{name} has no property `{key}`", suggest(key, allowed, known))
        if value not in allowed[key]:
            fix = f"Use one of: {', '.join(allowed[key])}."
            raise Mistake(f"`{key}` of {name} cannot be {value}", fix)
    return join_state(name, values)


def item_id(name: str | None) -> str | None:
    """Return an item's full id, or None for an empty hand."""
    if name is None or name in _NOTHING:
        return None
    if namespaced(name) not in game_data.stack_sizes():
        fix = suggest(namespaced(name), game_data.stack_sizes(), "Check its id.")
        raise Mistake(f"26.2 has no item {name}", fix)
    return namespaced(name)


def slot_name(name: str) -> str:
    """Return the name of one of the player's slots."""
    slot = name.replace("hotbar_", "hotbar")  # The schema has the underscore, and files lack it.
    if slot not in SLOTS:
        raise Mistake(f"there is no slot `{name}`", f"Use one of: {', '.join(SLOTS)}.")
    return slot


def entity_id(name: str) -> str:
    """Return an entity type's full id."""
    if not game_data.is_entity(namespaced(name)):
        raise Mistake(f"26.2 has no entity {name}", "Check its id.")
    return namespaced(name)


def snbt(value: Any) -> str:
    """Spell JSON as SNBT. Text that is SNBT already, such as `1b`, stays as it is."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}:{snbt(it)}" for key, it in value.items()) + "}"
    if isinstance(value, list):
        return f"[{','.join(map(snbt, value))}]"
    return value if isinstance(value, str) and _RAW_SNBT.fullmatch(value) else json.dumps(value)
