package dev.tickproof.sim.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.TestLevel;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What decoration needs as support, what it drops, and how it changes shape. */
class DecorationTest {
    private final TestLevel bench = new TestLevel();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        poppy                 | dirt       | -1 | 0 | poppy
        oak_sapling           | dirt       | -1 | 0 | oak_sapling
        dead_bush             | sand       | -1 | 0 |
        wheat                 | farmland   | -1 | 0 | wheat_seeds
        nether_wart           | soul_sand  | -1 | 0 | nether_wart
        red_mushroom          | stone      | -1 | 0 | red_mushroom
        lily_pad              | ice        | -1 | 0 | lily_pad
        cake                  | stone      | -1 | 0 |
        snow                  | stone      | -1 | 0 |
        lantern               | stone      | -1 | 0 | lantern
        lantern[hanging=true] | stone      |  1 | 0 | lantern
        bell                  | stone      | -1 | 0 | bell
        oak_hanging_sign      | stone      |  1 | 0 | oak_hanging_sign
        vine[up=true]         | oak_log    |  1 | 0 |
        glow_lichen[up=true]  | stone      |  1 | 0 |
        pale_moss_carpet      | stone      | -1 | 0 | pale_moss_carpet
        cactus                | sand       | -1 | 1 | cactus
        bamboo                | dirt       | -1 | 1 | bamboo
        chorus_plant          | end_stone  | -1 | 1 |
        cave_vines            | stone      |  1 | 1 |
        pointed_dripstone     | stone      | -1 | 1 | pointed_dripstone
        scaffolding           | stone      | -1 | 1 | scaffolding
        """)
    void itStandsOnItsSupportAndBreaksWithoutIt(String block, String support, int side, int delay, String drop) {
        String name = block.split("\\[")[0];
        bench.set(0, -2, 0, "stone").set(0, side, 0, support).set(0, 0, 0, block);
        bench.set(1, 0, 0, "light").step(3).expect(0, 0, 0, name);

        bench.set(0, side, 0, "air").expect(0, 0, 0, delay == 0 ? "air" : name);

        bench.step(delay).expect(0, 0, 0, "air");
        assertThat(bench.looseItems()).isEqualTo(drop == null ? List.of() : List.of("1 minecraft:" + drop));
    }

    @Test
    void sugarCaneNeedsWaterAndBreaksOneBlockATick() {
        bench.floor().set(0, -1, 0, "sand").set(0, -2, 0, "stone").set(1, -1, 0, "oak_leaves[waterlogged=true]");
        bench.set(0, 0, 0, "sugar_cane").set(0, 1, 0, "sugar_cane").step(1).expect(0, 1, 0, "sugar_cane");

        bench.set(1, -1, 0, "stone").set(1, 0, 0, "stone");

        bench.step(1)
                .expect(0, 0, 0, "air")
                .expect(0, 1, 0, "sugar_cane")
                .step(1)
                .expect(0, 1, 0, "air");
    }

    @Test
    void theHalvesOfAPlantOrABedGoTogether() {
        bench.set(0, -1, 0, "dirt").set(0, 0, 0, "rose_bush").set(0, 1, 0, "rose_bush[half=upper]");
        bench.set(3, 0, 0, "red_bed[facing=east]").set(4, 0, 0, "red_bed[facing=east,part=head]");

        bench.set(0, 1, 0, "air").set(3, 0, 0, "air").expect(0, 0, 0, "air").expect(4, 0, 0, "air");

        assertThat(bench.looseItems()).containsExactlyInAnyOrder("1 minecraft:rose_bush", "1 minecraft:red_bed");
    }

    @Test
    void aPistonBreaksAPotIntoItsPartsAndAFrameToo() {
        bench.floor()
                .set(0, 0, 0, "piston[facing=east]")
                .set(1, 0, 0, "potted_poppy")
                .set(1, 0, 1, "stone");
        bench.summon("item_frame", 1.5, 0.5, 0.5, "{Facing:1b,Item:{id:stick}}");

        bench.set(-1, 0, 0, "redstone_block").step(3);

        assertThat(bench.looseItems())
                .containsExactlyInAnyOrder(
                        "1 minecraft:flower_pot", "1 minecraft:poppy", "1 minecraft:item_frame", "1 minecraft:stick");
    }

    @Test
    void scaffoldingPassesItsDistanceUpOneBlockATick() {
        bench.floor().set(0, 0, 0, "scaffolding").step(1);
        bench.set(0, 1, 0, "scaffolding[distance=0]").set(1, 1, 0, "scaffolding[distance=1]");
        bench.set(1, 2, 0, "scaffolding[distance=1]").step(3).expect(1, 1, 0, "scaffolding[bottom=true]");

        bench.set(1, 0, 0, "stone").step(1);

        bench.expect(1, 1, 0, "scaffolding[distance=0]").expect(1, 2, 0, "scaffolding[distance=1]");
        bench.step(1).expect(1, 2, 0, "scaffolding[distance=0]");
    }

    @Test
    void aStalactiteTapersAndFalls() {
        bench.floor().set(0, 5, 0, "stone");
        for (int y = 4; y > 1; y--) {
            bench.set(0, y, 0, "pointed_dripstone[vertical_direction=down]");
        }
        bench.expect(0, 4, 0, "pointed_dripstone[thickness=base]")
                .expect(0, 3, 0, "pointed_dripstone[thickness=frustum]");

        bench.set(0, 5, 0, "air").step(2).expect(0, 2, 0, "air").step(60).expect(0, 0, 0, "air");

        assertThat(bench.looseItems()).isNotEmpty().allMatch(item -> item.endsWith("pointed_dripstone"));
    }

    @Test
    void anAnvilLandsAndCoveredGroundTurnsToDirt() {
        bench.set(0, -1, 0, "dirt_path")
                .set(0, 0, 0, "stone")
                .set(0, 2, 0, "anvil")
                .step(20);

        bench.expect(0, -1, 0, "dirt").expect(0, 1, 0, "anvil");
    }

    @Test
    void aCactusDestroysItems() {
        bench.floor().set(0, -2, 0, "stone").set(0, -1, 0, "sand").set(0, 0, 0, "cactus");
        bench.summon("item", 0.5, 1.2, 0.5, "{Item:{id:stick}}");

        assertThat(bench.step(20).looseItems()).isEmpty();
    }

    @Test
    void aDripleafTipsUnderAnItemUntilItIsPowered() {
        bench.set(0, -1, 0, "clay").set(0, 0, 0, "big_dripleaf").summon("item", 0.5, 0.9375, 0.5, "{Item:{id:stick}}");

        bench.step(25).expect(0, 0, 0, "big_dripleaf[tilt=full]");

        bench.set(1, 0, 0, "redstone_block").expect(0, 0, 0, "big_dripleaf[tilt=none]");
    }

    @Test
    void aDisplayKeepsItsDataAndItsPlace() {
        Entity display = bench.summon("text_display", 0.5, 5, 0.5, "{text:'Input',Tags:[label]}");
        bench.step(5);

        assertThat(display.save().getString("text", "")).isEqualTo("Input");
        assertThat(display.position().y()).isEqualTo(5);
    }
}
