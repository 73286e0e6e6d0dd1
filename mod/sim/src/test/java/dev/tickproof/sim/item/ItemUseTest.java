package dev.tickproof.sim.item;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.ItemUse;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.TestLevel;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The player looks south and a little down. The stone at 0 0 0 stands on the floor. */
class ItemUseTest {
    private static final Actor PLAYER =
            new Actor("Tester", new UUID(0, 1), "minecraft:overworld", Vec3.ZERO, Vec3.ZERO, 0, 20);

    private final TestLevel bench = new TestLevel().floor().set(0, 0, 0, "stone");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        piston        | UP    | piston[facing=north]
        observer      | UP    | observer[facing=south]
        repeater      | UP    | repeater[facing=north]
        hopper        | EAST  | hopper[facing=west]
        crafter       | UP    | crafter[orientation=north_up]
        oak_log       | EAST  | oak_log[axis=x]
        oak_slab      | DOWN  | oak_slab[type=top]
        oak_stairs    | UP    | oak_stairs[facing=south,half=bottom]
        oak_trapdoor  | EAST  | oak_trapdoor[facing=east,half=bottom]
        oak_fence     | EAST  | oak_fence[west=true,east=false]
        oak_leaves    | UP    | oak_leaves[persistent=true,distance=7]
        oak_sign      | UP    | oak_sign[rotation=8]
        lever         | DOWN  | lever[face=ceiling,facing=south]
        stone_button  | WEST  | stone_button[face=wall,facing=west]
        torch         | UP    | torch
        redstone_torch| NORTH | redstone_wall_torch[facing=north]
        redstone      | UP    | redstone_wire[north=side,east=side]
        rail          | UP    | rail[shape=north_south]
        water_bucket  | EAST  | water[level=0]
        ladder        | UP    | air
        rail          | DOWN  | air
        kelp          | UP    | air
        cactus        | UP    | air
        command_block | UP    | air
        stick         | UP    | air
        """)
    void placesABlockAsAPlayerWould(String item, Face face, String expected) {
        bench.set(0, -1, 0, "air");
        BlockPos target = Direction.valueOf(face.name()).of(new BlockPos(0, 0, 0));
        assertThat(use(0, 0, 0, face, item).reacted()).isEqualTo(!expected.equals("air"));
        bench.expect(target.x(), target.y(), target.z(), expected);
    }

    @Test
    void placesBothHalvesOrNeither() {
        use(3, -1, 0, Face.UP, "oak_door");
        use(2, -1, 0, Face.UP, "oak_door");
        use(6, -1, 0, Face.UP, "red_bed");
        bench.expect(3, 1, 0, "oak_door[half=upper,hinge=left,facing=south]")
                .expect(2, 0, 0, "oak_door[hinge=right]")
                .expect(6, 0, 1, "red_bed[part=head]");
        assertThat(use(0, -1, -1, Face.UP, "red_bed").reacted()).isFalse();
    }

    @Test
    void joinsSlabsAndChests() {
        use(3, -1, 0, Face.UP, "oak_slab");
        use(3, 0, 0, Face.UP, "oak_slab");
        use(5, -1, 0, Face.UP, "chest");
        use(6, -1, 0, Face.UP, "chest");
        bench.expect(3, 0, 0, "oak_slab[type=double]")
                .expect(5, 0, 0, "chest[type=left]")
                .expect(6, 0, 0, "chest[type=right]");
    }

    @Test
    void takesThePlaceOfWaterAndKeepsOnlyASource() {
        bench.set(4, 0, 0, "water").step(5);
        use(5, 0, 0, Face.UP, "glass_pane");
        use(4, -1, 0, Face.UP, "glass_pane");
        bench.expect(4, 0, 0, "glass_pane[waterlogged=true,east=true]")
                .expect(5, 0, 0, "glass_pane[waterlogged=false]");
    }

    @Test
    void aPlacedBlockMeetsThePowerThatIsThere() {
        bench.set(4, 0, 0, "redstone_block");
        use(5, -1, 0, Face.UP, "redstone_lamp");
        use(4, -1, 1, Face.UP, "repeater");
        use(8, -1, 0, Face.UP, "observer");
        bench.expect(5, 0, 0, "redstone_lamp[lit=true]")
                .step(1)
                .expect(4, 0, 1, "repeater[powered=true]")
                .step(1)
                .expect(8, 0, 0, "observer[powered=false]");
    }

    @Test
    void aBlockThatReactsComesBeforeTheItem() {
        bench.set(0, 0, 0, "note_block");
        assertThat(held(use(0, 0, 0, Face.UP, "stone"))).isEqualTo("minecraft:stone");
        bench.expect(0, 0, 0, "note_block[note=1]").expect(0, 1, 0, "air");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        bucket, water, air, water_bucket
        water_bucket, oak_fence, oak_fence[waterlogged=true], bucket
        water_bucket, cauldron, water_cauldron[level=3], bucket
        bucket, lava_cauldron, cauldron, lava_bucket
        bucket, water_cauldron[level=2], water_cauldron[level=2], bucket
        """)
    void fillsAndEmptiesBuckets(String item, String before, String after, String left) {
        bench.set(0, 0, 0, before);
        assertThat(held(use(0, 0, 0, Face.UP, item))).isEqualTo("minecraft:" + left);
        bench.expect(0, 0, 0, after);
    }

    @Test
    void putsACartOnlyOnARailAndNoBlockIntoIt() {
        assertThat(use(0, 0, 0, Face.UP, "minecart").reacted()).isFalse();
        bench.set(3, 0, 0, "rail");
        assertThat(use(3, 0, 0, Face.UP, "minecart").held()).isEmpty();
        assertThat(bench.level.entities().getFirst().position()).isEqualTo(new Vec3(3.5, 0.0625, 0.5));
        bench.set(3, 0, 0, "air");
        assertThat(use(3, -1, 0, Face.UP, "stone").reacted()).isFalse();
    }

    @Test
    void everyItemCanBeUsedOnEverySide() {
        for (String item : GameData.get().itemIds()) {
            for (Face face : List.of(Face.UP, Face.DOWN, Face.EAST)) {
                TestLevel empty = new TestLevel(new Level(1)).set(0, 0, 0, "dirt");
                ItemUse use = empty.level.useItem(PLAYER, new BlockPos(0, 0, 0), face, stack(item));
                assertThat(held(use).equals(item) || item.equals("minecraft:air"))
                        .as("%s is kept unless it was used", item)
                        .isEqualTo(!use.reacted());
            }
        }
    }

    private ItemUse use(int x, int y, int z, Face face, String item) {
        return bench.level.useItem(PLAYER, new BlockPos(x, y, z), face, stack(item));
    }

    private static byte[] stack(String item) {
        return Nbt.write(new CompoundTag().putString("id", item));
    }

    private static String held(ItemUse use) {
        return use.held().map(stack -> Nbt.read(stack).getString("id", "")).orElse("");
    }
}
