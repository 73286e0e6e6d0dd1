"""The parts of a stack's old `tag` that only one kind of item had. See `item_tags`."""

from collections.abc import Callable, Iterator

from nbtlib.tag import Byte, Compound, Int, List, Numeric, NumericInteger, String

from tickproof.nbt.tags import Tag, list_of
from tickproof.structures.upgrade import block_entities, effects
from tickproof.structures.upgrade.editing import entries, get, numbered, put, rename, take

Found = Iterator[tuple[str, Tag | None]]
"""Components by their names without `minecraft:`. None stands for one that the stack lacks."""

_SHAPES = ("small_ball", "large_ball", "star", "creeper", "burst")
_EXPLOSION_KEYS = {
    "Colors": "colors",
    "FadeColors": "fade_colors",
    "Trail": "has_trail",
    "Flicker": "has_twinkle",
}
_BUCKET_KEYS = """
    NoAI Silent NoGravity Glowing Invulnerable Health Age Variant HuntingCooldown BucketVariantTag
""".split()  # noqa: SIM905
_BUCKETS = ("axolotl", "cod", "pufferfish", "salmon", "tadpole", "tropical_fish")
_POTIONS = ("potion", "splash_potion", "lingering_potion", "tipped_arrow")


def components(tag: Compound, item: str) -> Found:
    """Take what is particular to an item out of its tag."""
    if convert := _CONVERTERS.get(item):
        yield from convert(tag)


def _moved(old: str, new: str, kind: type[Tag]) -> Callable[[Compound], Found]:
    return lambda tag: iter([(new, take(tag, old, kind) or None)])


def _potion(tag: Compound) -> Found:
    yield "potion_contents", effects.potion_contents(tag, "CustomPotionColor") or None


def _crossbow(tag: Compound) -> Found:
    tag.pop("Charged", None)
    yield "charged_projectiles", take(tag, "ChargedProjectiles", List) or None


def _map(tag: Compound) -> Found:
    yield "map_id", take(tag, "map", Int)


def _pages(tag: Compound) -> List | None:
    return list_of(Compound(raw=page) for page in take(tag, "pages", List) or ()) or None


def _writable_book(tag: Compound) -> Found:
    if pages := _pages(tag):
        yield "writable_book_content", Compound(pages=pages)


def _written_book(tag: Compound) -> Found:
    title, author = (tag.pop(key, String("")) for key in ("title", "author"))
    tag.pop("filtered_title", None)
    book = Compound(title=Compound(raw=title), author=author)
    put(book, "pages", _pages(tag))
    for key in ("generation", "resolved"):
        put(book, key, take(tag, key, Numeric) or None)
    yield "written_book_content", book


def _explosion(explosion: Compound) -> Compound:
    rename(explosion, _EXPLOSION_KEYS)
    explosion["shape"] = String(numbered(_SHAPES, explosion.pop("Type", 0)) or _SHAPES[0])
    return explosion


def _star(tag: Compound) -> Found:
    if (explosion := take(tag, "Explosion", Compound)) is not None:
        yield "firework_explosion", _explosion(explosion)


def _rocket(tag: Compound) -> Found:
    if (old := take(tag, "Fireworks", Compound)) is None:
        return
    rocket = Compound(
        flight_duration=Byte.from_unsigned((get(old, "Flight", NumericInteger) or 0) & 0xFF)
    )
    put(rocket, "explosions", list_of(map(_explosion, entries(old, "Explosions"))) or None)
    if rocket != {"flight_duration": 1}:  # That is what a rocket with no components has.
        yield "fireworks", rocket


def _head(tag: Compound) -> Found:
    yield "profile", block_entities.profile(tag.pop("SkullOwner", None))


def _bucket(tag: Compound) -> Found:
    data = Compound({key: tag.pop(key) for key in _BUCKET_KEYS if key in tag})
    yield "bucket_entity_data", data or None


def _compass(tag: Compound) -> Found:
    tracker = Compound()
    pos = block_entities.position(take(tag, "LodestonePos", Compound))
    dimension = take(tag, "LodestoneDimension", String)
    if pos is not None and dimension:
        tracker["target"] = Compound(pos=pos, dimension=dimension)
    if take(tag, "LodestoneTracked", Numeric) == 0:
        tracker["tracked"] = Byte(0)
    if pos is not None or dimension:
        yield "lodestone_tracker", tracker


_CONVERTERS: dict[str, Callable[[Compound], Found]] = {
    **dict.fromkeys(_POTIONS, _potion),
    **{f"{mob}_bucket": _bucket for mob in _BUCKETS},
    "bundle": _moved("Items", "bundle_contents", List),
    "compass": _compass,
    "crossbow": _crossbow,
    "debug_stick": _moved("DebugProperty", "debug_stick_state", Compound),
    "filled_map": _map,
    "firework_rocket": _rocket,
    "firework_star": _star,
    "goat_horn": _moved("instrument", "instrument", String),
    "knowledge_book": _moved("Recipes", "recipes", List),
    "player_head": _head,
    "suspicious_stew": _moved("effects", "suspicious_stew_effects", List),
    "writable_book": _writable_book,
    "written_book": _written_book,
}
