package dev.tickproof.sim.item;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.Snbt;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.TestLevel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DispenserTest {
    private final TestLevel bench = new TestLevel().floor();

    @ParameterizedTest
    @CsvSource(textBlock = """
        water_bucket, air, water[level=0], bucket
        lava_bucket, torch, lava[level=0], bucket
        water_bucket, oak_slab, oak_slab[waterlogged=true], bucket
        bucket, lava, air, lava_bucket
        bucket, oak_slab[waterlogged=true], oak_slab[waterlogged=false], water_bucket
        bucket, powder_snow, air, powder_snow_bucket
        red_shulker_box, stone, stone, red_shulker_box
        carved_pumpkin, air, air, carved_pumpkin
        """)
    void usesAnItemOnTheBlockInFront(String item, String before, String after, String left) {
        fire("id:" + item, before).expect(1, 0, 0, after);
        assertThat(bench.items(0, 0, 0)).containsExactly("1 minecraft:" + left);
    }

    @ParameterizedTest
    @CsvSource({
        "stone, chest",
        "water_bucket, stone",
        "bucket, air",
        "minecart, air",
        "glowstone, air",
        "oak_boat, air",
        "iron_helmet, air"
    })
    void throwsWhatItCannotUse(String item, String front) {
        fire("id:" + item, front);
        assertThat(bench.looseItems()).containsExactly("1 minecraft:" + item);
        assertThat(bench.items(0, 0, 0)).isEmpty();
    }

    @Test
    void keepsAFilledBucketBesideTheEmptyOnes() {
        assertThat(fire("id:bucket,count:3", "lava").items(0, 0, 0))
                .containsExactly("2 minecraft:bucket", "1 minecraft:lava_bucket");
    }

    @Test
    void placesAShulkerBoxWithItsContents() {
        fire("id:shulker_box,components:{container:[{slot:3,item:{id:stone,count:5}}]}", "air")
                .expect(1, 0, 0, "shulker_box[facing=up]");
        assertThat(bench.items(1, 0, 0)).containsExactly("5 minecraft:stone");
    }

    @ParameterizedTest
    @CsvSource({"hopper_minecart, rail[shape=east_west], 1.625, 0.0625", "armor_stand, air, 1.5, 0"})
    void placesEntities(String item, String front, double x, double y) {
        assertThat(fire("id:" + item, front).level.entities()).singleElement().satisfies(entity -> {
            assertThat(entity.type()).isEqualTo("minecraft:" + item);
            assertThat(entity.position()).isEqualTo(new Vec3(x, y, 0.5));
        });
    }

    @Test
    void dressesAnArmorStand() {
        Entity stand = bench.summon("armor_stand", 1.5, 0, 0.5, "{}");
        fire("id:iron_helmet", "air");
        assertThat(stand.save().getCompound("equipment").keys()).containsExactly("head");
    }

    @Test
    void throwsAPotionThatKeepsItsEffectAndBreaksOnAWall() {
        bench.fill(5, 0, -2, 5, 3, 2, "stone");
        fire("id:splash_potion,components:{potion_contents:{potion:swiftness}}", "air");
        assertThat(Snbt.canonical(Nbt.read(bench.level.entities().getFirst().nbt())))
                .contains("swiftness");
        assertThat(bench.step(3).level.entities()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"arrow, air", "bone_meal, air", "cod_bucket, air", "glass_bottle, water", "pig_spawn_egg, air"})
    void saysWhatItDoesNotModel(String item, String front) {
        List<String> reports = new ArrayList<>();
        bench.level.setHooks(new Hooks() {
            @Override
            public void notModelled(World world, BlockPos pos, String what) {
                reports.add(what);
            }
        });
        fire("id:" + item, front);
        assertThat(reports).singleElement().asString().contains(item);
    }

    private TestLevel fire(String stack, String front) {
        return bench.set(1, 0, 0, front)
                .set(0, 0, 0, "dispenser[facing=east]{Items:[{Slot:0," + stack + "}]}")
                .set(-1, 0, 0, "redstone_block")
                .step(4);
    }
}
