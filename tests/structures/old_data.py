"""Old data for the steps of the upgrade, with a part of what each must become."""

# ruff: noqa: E501, ISC004 (one case a line)

STATES = [
    (1631, "stone_slab[type=top]", "smooth_stone_slab[type=top]"),
    (1952, "stone_slab[type=top]", "stone_slab[type=top]"),
    (1631, "wall_sign[facing=east]", "oak_wall_sign[facing=east]"),
    (2230, "cobblestone_wall[east=false,north=true]", "cobblestone_wall[east=none,north=low]"),
    (2230, "redstone_wire[east=up,north=none,south=none,west=none]", "redstone_wire[east=up,north=none,south=none,west=side]"),
    (2230, "jigsaw[facing=east]", "jigsaw[orientation=east_up]"),
    (2586, "cauldron[level=2]", "water_cauldron[level=2]"),
    (2586, "cauldron[level=0]", "cauldron"),
    (3465, "grass", "short_grass"),
    (4189, "creaking_heart[active=true]", "creaking_heart[creaking_heart_state=awake]"),
    (3955, "chain[axis=y]", "iron_chain[axis=y]"),
]  # fmt: skip

# The version, the item, its old tag or components, and all of its new components.
STACKS = [
    (3465, "wooden_sword", "tag:{Damage:0,RepairCost:0}", "{}"),
    (3465, "stick", """tag:{display:{Name:'{"text":"A"}'},Mine:1}""", "{custom_name:A,custom_data:{Mine:1}}"),
    (1631, "stick", "tag:{display:{Lore:[old]}}", "{lore:[old]}"),
    (3465, "iron_sword", 'tag:{Damage:5,Unbreakable:1b,HideFlags:1,Enchantments:[{id:"minecraft:sweeping",lvl:2s}]}',
     '{damage:5,unbreakable:{},enchantments:{"minecraft:sweeping_edge":2},'
     'tooltip_display:{hidden_components:["minecraft:enchantments"]}}'),
    (3465, "shulker_box", 'tag:{BlockEntityTag:{Items:[{Slot:2b,id:"minecraft:scute",Count:9b}]}}',
     '{container:[{slot:2,item:{id:"minecraft:turtle_scute",count:9}}]}'),
    (3465, "potion", 'tag:{Potion:"minecraft:water",CustomPotionEffects:[{Id:1,Duration:5}]}',
     '{potion_contents:{potion:"minecraft:water",custom_effects:[{id:"minecraft:speed",duration:5}]}}'),
    (3465, "written_book", """tag:{title:T,author:A,pages:['"p"']}""", "{written_book_content:{title:{raw:T},author:A,pages:[{raw:p}]}}"),
    (3465, "firework_rocket", "tag:{Fireworks:{Flight:3b}}", "{fireworks:{flight_duration:3b}}"),
    (3465, "filled_map", "tag:{map:0,CustomModelData:4}", "{map_id:0,custom_model_data:{floats:[4f]}}"),
    (3465, "player_head", "tag:{SkullOwner:{Name:N}}", "{profile:{name:N}}"),
    (3955, "stick", """components:{"minecraft:custom_name":'"A"',"minecraft:dyed_color":{rgb:3}}""", "{custom_name:A,dyed_color:3}"),
]  # fmt: skip

BLOCK_ENTITIES = [
    (2975, "oak_sign", """{Text1:'{"text":"A"}',Text2:'""',Text3:'""',Text4:'""',Color:red}""", "{front_text:{messages:[A],color:red}}"),
    (3465, "furnace", "{BurnTime:7s,CookTime:2s}", "{lit_time_remaining:7s,lit_total_time:7s,cooking_time_spent:2s}"),
    (3465, "jukebox", "{TickCount:9L,RecordStartTick:4L}", "{ticks_since_song_started:5L}"),
    (3465, "beacon", "{Primary:3}", '{primary_effect:"minecraft:haste"}'),
    (3465, "white_banner", "{Patterns:[{Pattern:bs,Color:14}]}", '{patterns:[{pattern:"minecraft:stripe_bottom",color:red}]}'),
    (3465, "beehive", "{FlowerPos:{X:1,Y:2,Z:3},Bees:[{TicksInHive:4}]}", "{flower_pos:[I;1,2,3],bees:[{ticks_in_hive:4}]}"),
    (3465, "chest", "{Lock:key}", '{lock:{components:{"minecraft:custom_name":key}}}'),
    (3465, "lectern", '{Book:{id:"minecraft:writable_book",Count:1b,tag:{pages:[a]}}}',
     '{Book:{components:{"minecraft:writable_book_content":{pages:[{raw:a}]}}}}'),
    (2730, "spawner", '{SpawnData:{id:"minecraft:pig"}}', '{SpawnData:{entity:{id:"minecraft:pig"}}}'),
]  # fmt: skip

ENTITIES = [
    (3465, "chest_boat", "Type:bamboo,FallDistance:2f", '{id:"minecraft:bamboo_chest_raft",fall_distance:2d}'),
    (3465, "armor_stand", 'ArmorItems:[{},{},{},{id:"minecraft:stone",Count:2b}]', "{equipment:{head:{count:2}}}"),
    (2975, "painting", 'Motive:"minecraft:kebab",Facing:1b,TileX:0,TileY:0,TileZ:0', '{variant:"minecraft:kebab",facing:1b,block_pos:[I;0,0,0]}'),
    (3465, "tnt_minecart", "TNTFuse:9", "{fuse:9}"),
    (2586, "falling_block", 'BlockState:{Name:"minecraft:grass_path"}', '{BlockState:{Name:"minecraft:dirt_path"}}'),
    (2230, "zombie_pigman", 'Attributes:[{Name:"generic.maxHealth",Base:9d}]',
     '{id:"minecraft:zombified_piglin",attributes:[{id:"minecraft:max_health",base:9d}]}'),
]  # fmt: skip
