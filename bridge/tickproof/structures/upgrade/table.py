"""Every change to the game's data since 1.13, by the data version that made it.

The versions and the changes are facts of the game's own upgrader, checked against Nucleation's.
A step changes one object and not those inside it, which `walker` visits afterwards. Names that
only a snapshot used are not here, and are reported as unknown.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from tickproof.structures.nesting import BLOCK_ENTITY, COMPONENTS, ENTITY, ITEM, STATE, Kind
from tickproof.structures.upgrade import (
    attributes,
    block_entities,
    components,
    effects,
    entities,
    item_tags,
    states,
)
from tickproof.structures.upgrade.editing import Change, new_ids, new_keys


class Step(NamedTuple):
    """A change that data saved before `version` needs."""

    version: int
    kind: Kind
    change: Change
    only: Collection[str] = ()
    """The ids that it is for, as they are spelt in the file. Default: all."""


ITEM_COMPONENTS = 3818
"""From this version on, a stack has `count` and `components` instead of `Count` and `tag`."""
TEXT_AS_NBT = 4290
"""Before this version, text is a string of JSON."""

_FURNACES = ("furnace", "blast_furnace", "smoker")
_SHARDS = ("archer", "arms_up", "prize", "skull")
_OAK = {"sign": "oak_sign", "wall_sign": "oak_wall_sign", "stone_slab": "smooth_stone_slab"}


def _renamed_blocks(version: int, **names: str) -> tuple[Step, Step]:
    return Step(version, STATE, new_ids(**names)), Step(version, ITEM, new_ids(**names))


STEPS = (
    # 1.14
    Step(1800, ITEM, new_ids(cactus_green="green_dye", dandelion_yellow="yellow_dye")),
    Step(1800, ITEM, new_ids(rose_red="red_dye")),
    *_renamed_blocks(1802, **_OAK),
    Step(1803, ITEM, item_tags.lore_as_json),
    # 1.16
    Step(2501, BLOCK_ENTITY, block_entities.recipes_used, _FURNACES),
    Step(2503, STATE, states.wall_heights),
    Step(2509, ENTITY, new_ids(zombie_pigman="zombified_piglin")),
    Step(2509, ITEM, new_ids(zombie_pigman_spawn_egg="zombified_piglin_spawn_egg")),
    Step(2511, ENTITY, new_keys(Potion="Item"), ["potion"]),
    Step(2514, ENTITY, entities.uuids),
    Step(2514, BLOCK_ENTITY, new_keys(Owner="SkullOwner"), ["skull"]),
    Step(2518, STATE, states.jigsaw_orientation, ["jigsaw"]),
    Step(2518, BLOCK_ENTITY, block_entities.jigsaw, ["jigsaw"]),
    Step(2531, STATE, states.wire_sides, ["redstone_wire"]),
    # 1.17
    Step(2679, STATE, states.water_cauldron, ["cauldron"]),
    *_renamed_blocks(2680, grass_path="dirt_path"),
    # 1.18
    Step(2831, BLOCK_ENTITY, block_entities.spawner, ["mob_spawner"]),
    # 1.19
    Step(3090, ENTITY, new_keys(Motive="variant", Facing="facing"), ["painting"]),
    # 1.20
    Step(3438, ITEM, new_ids(**{f"pottery_shard_{it}": f"{it}_pottery_sherd" for it in _SHARDS})),
    Step(3439, BLOCK_ENTITY, block_entities.sign_sides, ["sign", "hanging_sign"]),
    Step(3448, BLOCK_ENTITY, new_keys(shards="sherds"), ["decorated_pot"]),
    # 1.20.2
    Step(3568, BLOCK_ENTITY, effects.of_beacon, ["beacon"]),
    Step(3568, ENTITY, effects.of_entity),
    Step(3568, ITEM, effects.of_item),
    # 1.20.3
    Step(3683, ENTITY, new_keys(Fuse="fuse"), ["tnt"]),
    Step(3685, ENTITY, new_keys(Trident="item"), ["trident"]),
    *_renamed_blocks(3692, grass="short_grass"),
    # 1.20.5
    Step(3800, ITEM, new_ids(scute="turtle_scute")),
    Step(3813, BLOCK_ENTITY, block_entities.positions, ["beehive", "end_gateway"]),
    Step(3818, BLOCK_ENTITY, block_entities.bees, ["beehive"]),
    Step(3818, BLOCK_ENTITY, block_entities.banner_patterns, ["banner"]),
    Step(3818, BLOCK_ENTITY, block_entities.command_with_data, ["command_block"]),
    Step(3818, ENTITY, block_entities.command_with_data, ["command_block_minecart"]),
    Step(3818, ENTITY, effects.as_potion_contents, ["area_effect_cloud", "arrow"]),
    Step(ITEM_COMPONENTS, ITEM, item_tags.as_components),
    Step(3820, BLOCK_ENTITY, block_entities.skull_profile, ["skull"]),
    # 1.21
    Step(3945, BLOCK_ENTITY, block_entities.song_ticks, ["jukebox"]),
    Step(3945, ENTITY, attributes.of_entity),
    # 1.21.2
    Step(4055, ENTITY, attributes.short_names),
    Step(4055, COMPONENTS, attributes.of_components),
    Step(4059, COMPONENTS, components.consumable),
    Step(4064, COMPONENTS, components.damage_resistant),
    Step(4067, ENTITY, entities.boat_wood, ["boat", "chest_boat"]),
    Step(4068, BLOCK_ENTITY, block_entities.lock),
    Step(4068, COMPONENTS, components.lock),
    # 1.21.4
    Step(4173, ENTITY, new_keys(TNTFuse="fuse"), ["tnt_minecart"]),
    Step(4175, COMPONENTS, components.models),
    Step(4181, BLOCK_ENTITY, block_entities.furnace_times, _FURNACES),
    # 1.21.5
    Step(4293, ENTITY, entities.drop_chances),
    Step(4294, STATE, states.creaking_heart, ["creaking_heart"]),
    Step(4301, ENTITY, entities.equipment),
    Step(4303, ENTITY, entities.fall_distance),
    Step(4306, ENTITY, entities.thrown_potion, ["potion"]),
    Step(4307, COMPONENTS, components.tooltip_display),
    Step(4314, ENTITY, entities.block_pos),
    Step(4314, ENTITY, entities.display_state),
    # 1.21.9
    *_renamed_blocks(4541, chain="iron_chain"),
    # 1.21.11
    Step(4671, ENTITY, entities.mob_data),
)


@lru_cache(maxsize=4096)
def changes(kind: Kind, name: str, version: int) -> tuple[Change, ...]:
    """Return what data of some version needs, in order. `name` is its id without `minecraft:`."""
    return tuple(
        step.change
        for step in STEPS
        if step.kind is kind and version < step.version and (not step.only or name in step.only)
    )
