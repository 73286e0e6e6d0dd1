"""Changes to the data of entities."""

from nbtlib.tag import Compound, Double, Float, List, Numeric, String

from tickproof.nbt.tags import Tag
from tickproof.structures.upgrade.attributes import join_uuid
from tickproof.structures.upgrade.block_entities import position
from tickproof.structures.upgrade.editing import get, id_tag, name_of, put, take

_ARMOUR = ("feet", "legs", "chest", "head")
_HANDS = ("mainhand", "offhand")
_USUAL_DROP_CHANCE = 0.085


def uuids(data: Compound) -> None:
    """A UUID was two longs, and is now four ints."""
    put(data, "UUID", join_uuid(data, "UUIDMost", "UUIDLeast"))
    for key in ("Owner", "Thrower"):
        if halves := get(data, key, Compound):
            put(data, key, join_uuid(halves, "M", "L"))


def boat_wood(data: Compound) -> None:
    """Each wood's boat became an entity type of its own."""
    wood = str(take(data, "Type", String) or "oak")
    shape = name_of(data).replace("boat", "raft") if wood == "bamboo" else name_of(data)
    data["id"] = id_tag(f"{wood}_{shape}")


def drop_chances(data: Compound) -> None:
    """The chances of dropping equipment are now stored by slot, and only where unusual."""
    chances = _by_slot(data, "ArmorDropChances", "HandDropChances")
    put(chances, "body", data.pop("body_armor_drop_chance", None))
    unusual = {
        slot: chance
        for slot, chance in chances.items()
        if isinstance(chance, Float) and round(chance, 6) != _USUAL_DROP_CHANCE
    }
    put(data, "drop_chances", Compound(unusual) or None)


def equipment(data: Compound) -> None:
    """What an entity wears and holds is now stored by slot."""
    stacks = _by_slot(data, "ArmorItems", "HandItems")
    for key in ("ArmorItem", "DecorItem", "body_armor_item"):
        put(stacks, "body", take(data, key, Compound))
    put(stacks, "saddle", take(data, "SaddleItem", Compound))
    worn = {slot: it for slot, it in stacks.items() if isinstance(it, Compound) and "id" in it}
    put(data, "equipment", Compound(worn) or None)


def fall_distance(data: Compound) -> None:
    """The distance fallen got a new key, and became a double."""
    if (distance := take(data, "FallDistance", Numeric)) is not None:
        data["fall_distance"] = Double(distance)


def thrown_potion(data: Compound) -> None:
    """Splash and lingering potions became two entity types."""
    lingers = name_of(get(data, "Item", Compound) or Compound()) == "lingering_potion"
    data["id"] = id_tag("lingering_potion" if lingers else "splash_potion")


def block_pos(data: Compound) -> None:
    """The cell that an entity hangs or sleeps in became an array."""
    put(data, "block_pos", position(data, "Tile"))
    put(data, "sleeping_pos", position(data, "Sleeping"))


def display_state(data: Compound) -> None:
    """A cart now shows its own block whenever it has one."""
    if take(data, "CustomDisplayTile", Numeric) == 0:
        data.pop("DisplayState", None)


def mob_data(data: Compound) -> str | None:
    """Data that is particular to one kind of mob has no steps here."""
    if "Health" in data and name_of(data) not in ("armor_stand", "item", "experience_orb"):
        return f"only the items, name, attributes and effects of a {name_of(data)} are upgraded"
    return None


def _by_slot(data: Compound, armour_key: str, hands_key: str) -> dict[str, Tag]:
    armour, hands = (take(data, key, List) or () for key in (armour_key, hands_key))
    return dict([*zip(_ARMOUR, armour, strict=False), *zip(_HANDS, hands, strict=False)])
