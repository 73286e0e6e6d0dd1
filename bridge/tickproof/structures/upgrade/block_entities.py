"""Changes to the data of block entities."""

from contextlib import suppress
from uuid import UUID

from nbtlib.tag import Byte, Compound, Int, IntArray, Long, NumericInteger, String

from tickproof.nbt.tags import Tag, list_of, uuid_tag
from tickproof.structures.upgrade.editing import entries, get, id_tag, numbered, put, rename, take
from tickproof.structures.upgrade.text import as_json

COLOURS = """
    white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green
    red black
""".split()  # noqa: SIM905

_PATTERNS = {
    "b": "base", "bl": "square_bottom_left", "br": "square_bottom_right", "tl": "square_top_left",
    "tr": "square_top_right", "bs": "stripe_bottom", "ts": "stripe_top", "ls": "stripe_left",
    "rs": "stripe_right", "cs": "stripe_center", "ms": "stripe_middle", "drs": "stripe_downright",
    "dls": "stripe_downleft", "ss": "small_stripes", "cr": "cross", "sc": "straight_cross",
    "bt": "triangle_bottom", "tt": "triangle_top", "bts": "triangles_bottom",
    "tts": "triangles_top", "ld": "diagonal_left", "rd": "diagonal_up_right",
    "lud": "diagonal_up_left", "rud": "diagonal_right", "mc": "circle", "mr": "rhombus",
    "vh": "half_vertical", "hh": "half_horizontal", "vhr": "half_vertical_right",
    "hhb": "half_horizontal_bottom", "bo": "border", "cbo": "curly_border", "gra": "gradient",
    "gru": "gradient_up", "bri": "bricks", "glb": "globe", "cre": "creeper", "sku": "skull",
    "flo": "flower", "moj": "mojang", "pig": "piglin",
}  # fmt: skip
_LINES = ("Text1", "Text2", "Text3", "Text4")
_BEE_KEYS = {
    "EntityData": "entity_data",
    "TicksInHive": "ticks_in_hive",
    "MinOccupationTicks": "min_ticks_in_hive",
}


def recipes_used(data: Compound) -> None:
    """A furnace's numbered recipes became one compound."""
    if take(data, "RecipesUsedSize", NumericInteger) is None:
        return
    used = data["RecipesUsed"] = Compound()
    for key in [key for key in data if key.startswith("RecipeLocation")]:
        put(used, str(data.pop(key)), data.pop(key.replace("Location", "Amount"), None))


def furnace_times(data: Compound) -> None:
    """A furnace's timers got new keys, and it now stores how long its fuel burns in all."""
    rename(data, {"CookTime": "cooking_time_spent", "CookTimeTotal": "cooking_total_time"})
    burning = data.pop("BurnTime", None)
    put(data, "lit_time_remaining", burning)
    put(data, "lit_total_time", burning)


def jigsaw(data: Compound) -> None:
    """A jigsaw's one attachment type became its name and its target."""
    attachment = data.pop("attachement_type", None)  # The game's own spelling.
    put(data, "name", attachment)
    put(data, "target", attachment)
    rename(data, {"target_pool": "pool"})


def spawner(data: Compound) -> None:
    """A spawner's entities were wrapped, to make room for spawn rules."""
    if (entity := get(data, "SpawnData", Compound)) is not None and "entity" not in entity:
        data["SpawnData"] = Compound(entity=entity)
    for potential in entries(data, "SpawnPotentials"):
        rename(potential, {"Weight": "weight"})
        if (entity := take(potential, "Entity", Compound)) is not None:
            potential["data"] = Compound(entity=entity)


def sign_sides(data: Compound) -> None:
    """A sign got a back, and its old text became its front."""
    if "front_text" in data:
        return
    for side in ("front_text", "back_text"):
        data[side] = Compound(
            messages=list_of(data.pop(key, as_json("")) for key in _LINES),
            color=data.pop("Color", String("black")),
            has_glowing_text=data.pop("GlowingText", Byte(0)),
        )
    data["is_waxed"] = Byte(0)


def positions(data: Compound) -> None:
    """A position was a compound, and is now an array."""
    put(data, "flower_pos", position(take(data, "FlowerPos", Compound)))
    put(data, "exit_portal", position(take(data, "ExitPortal", Compound)))


def position(holder: Compound | None, prefix: str = "") -> IntArray | None:
    """Take a position that is stored under three keys ending in X, Y and Z."""
    axes = [take(holder, prefix + axis, Int) for axis in "XYZ"] if holder else [None]
    return None if None in axes else IntArray(axes)


def bees(data: Compound) -> None:
    """A hive's bees got lower-case keys."""
    rename(data, {"Bees": "bees"})
    for bee in entries(data, "bees"):
        rename(bee, _BEE_KEYS)


def banner_patterns(data: Compound) -> None:
    """A banner's patterns and colours got their full names."""
    rename(data, {"Patterns": "patterns"})
    for layer in entries(data, "patterns"):
        if code := take(layer, "Pattern", String):
            layer["pattern"] = id_tag(_PATTERNS.get(code, code))
        if colour := numbered(COLOURS, take(layer, "Color", NumericInteger)):
            layer["color"] = String(colour)


def command_with_data(data: Compound) -> str | None:
    """The game never upgrades a command, though the NBT in it may now mean something else."""
    if "{" in (get(data, "Command", String) or ""):
        return "a command is kept as written, and the NBT in it may be out of date"
    return None


def skull_profile(data: Compound) -> None:
    """A head's owner became its profile."""
    put(data, "profile", profile(data.pop("SkullOwner", data.pop("ExtraType", None))))


def profile(owner: Tag | None) -> Compound | None:
    """Return the profile for a head's owner, which is a name or a compound."""
    if not isinstance(owner, Compound):
        return None if owner is None else Compound(name=owner)
    result = Compound()
    put(result, "name", owner.get("Name"))
    put(result, "id", get(owner, "Id", IntArray))
    with suppress(ValueError):
        result["id"] = uuid_tag(UUID(get(owner, "Id", String) or ""))
    listed, properties = get(owner, "Properties", Compound) or Compound(), []
    for name in listed:
        for entry in entries(listed, name):
            rename(entry, {"Value": "value", "Signature": "signature"})
            properties.append(Compound(entry, name=String(name)))
    put(result, "properties", list_of(properties) or None)
    return result


def song_ticks(data: Compound) -> None:
    """A jukebox now stores only how long its song has played."""
    data.pop("IsPlaying", None)
    now, start = (take(data, key, Long) or 0 for key in ("TickCount", "RecordStartTick"))
    if now > start >= 0:
        data["ticks_since_song_started"] = Long(now - start)


def lock(data: Compound) -> None:
    """A lock was the name of its key, and is now a test for an item."""
    put(data, "lock", key_named(take(data, "Lock", String)))


def key_named(name: String | None) -> Compound | None:
    """Return the lock that an item of this name opens. An empty name is no lock."""
    return Compound(components=Compound({"minecraft:custom_name": as_json(name)})) if name else None
