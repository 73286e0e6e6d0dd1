package dev.tickproof.sim.fluid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.PendingUpdate;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.TestLevel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FluidTest {
    private final TestLevel bench = new TestLevel().floor();

    @Test
    void waterFlowsSevenCellsAndDriesUpWithoutItsSource() {
        bench.set(0, 0, 0, "water").step(4).expect(1, 0, 0, "air").step(1).expect(1, 0, 0, "water[level=1]");
        bench.step(60)
                .expect(7, 0, 0, "water[level=7]")
                .expect(3, 0, 4, "water[level=7]")
                .expect(8, 0, 0, "air");
        assertThat(pending()).isEmpty();
        bench.set(0, 0, 0, "air").step(100).expect(1, 0, 0, "air").expect(7, 0, 0, "air");
    }

    @Test
    void lavaFlowsThreeCellsAndMakesNoSource() {
        bench.set(0, 0, 0, "lava")
                .set(2, 0, 0, "lava")
                .step(29)
                .expect(1, 0, 0, "air")
                .step(1)
                .expect(1, 0, 0, "lava[level=2]");
        bench.step(120).expect(-3, 0, 0, "lava[level=6]").expect(-4, 0, 0, "air");
    }

    @ParameterizedTest
    @CsvSource({"water, 5, air", "water, 6, water", "lava, 3, air", "lava, 4, lava"})
    void headsOnlyForAHoleWithinItsReach(String fluid, int hole, String behind) {
        bench.set(hole, -1, 0, "air")
                .set(0, 0, 0, fluid)
                .step(30)
                .expect(1, 0, 0, fluid)
                .expect(-1, 0, 0, behind);
    }

    @Test
    void twoSourcesMakeAThirdAndWaterlogWhatIsBetweenThem() {
        bench.set(0, 0, 0, "water")
                .set(2, 0, 0, "water")
                .set(3, 0, 0, "oak_fence")
                .set(4, 0, 0, "water")
                .set(5, 0, 0, "oak_fence");
        bench.step(20)
                .expect(1, 0, 0, "water[level=0]")
                .expect(3, 0, 0, "oak_fence[waterlogged=true]")
                .expect(5, 0, 0, "oak_fence[waterlogged=false]");
    }

    @Test
    void waterLeavesABlockThroughItsOpenFacesAndStaysWhenTheBlockBreaks() {
        bench.set(0, 0, 0, "oak_stairs[facing=east,waterlogged=true]")
                .step(5)
                .expect(-1, 0, 0, "water[level=1]")
                .expect(1, 0, 0, "air");
        bench.level.destroyBlock(new BlockPos(0, 0, 0), false);
        bench.expect(0, 0, 0, "water[level=0]");
    }

    @Test
    void aTrapdoorThatShutsLetsItsWaterOut() {
        bench.fill(-1, 0, -1, 0, 0, 1, "stone").set(0, 0, 0, "oak_trapdoor[facing=west,open=true,waterlogged=true]");
        bench.step(10).expect(1, 0, 0, "air").use(0, 0, 0).step(5).expect(1, 0, 0, "water[level=1]");
    }

    @Test
    void aPistonLeavesTheWaterBehind() {
        bench.set(0, 0, 0, "piston[facing=east]")
                .set(1, 0, 0, "oak_slab[waterlogged=true]")
                .set(-1, 0, 0, "redstone_block");
        bench.step(4).expect(2, 0, 0, "oak_slab[waterlogged=false]");
    }

    @ParameterizedTest
    @CsvSource({
        "water, torch, water, 1",
        "lava, torch, lava, 0",
        "water, rail, rail, 0",
        "lava, oak_sign, oak_sign, 0",
        "water, cobweb, water, 1"
    })
    void washesAwayWhatDoesNotHoldIt(String fluid, String block, String after, int drops) {
        bench.set(1, 0, 0, block).set(0, 0, 0, fluid).step(30).expect(1, 0, 0, after);
        assertThat(bench.looseItems()).hasSize(drops);
    }

    @Test
    void lavaHardens() {
        bench.set(0, 0, 0, "lava").set(0, 1, 0, "water").expect(0, 0, 0, "obsidian");
        bench.set(5, 0, 0, "lava[level=2]").set(6, 0, 0, "water").expect(5, 0, 0, "cobblestone");
        bench.set(9, -1, 0, "soul_soil")
                .set(9, 0, 0, "lava")
                .set(9, 0, 1, "blue_ice")
                .expect(9, 0, 0, "basalt");
        bench.set(20, 0, 0, "water").set(20, 1, 0, "lava").step(30).expect(20, 0, 0, "stone");
    }

    @Test
    void aBubbleColumnFormsAtOnceAfterASecondAndFollowsItsBase() {
        tank().set(0, -1, 0, "soul_sand")
                .step(19)
                .expect(0, 0, 0, "water")
                .step(1)
                .expect(0, 3, 0, "bubble_column[drag=false]");
        bench.set(0, -1, 0, "magma_block").step(5).expect(0, 3, 0, "bubble_column[drag=true]");
        bench.set(0, -1, 0, "stone").step(5).expect(0, 3, 0, "water[level=0]");
    }

    @Test
    void aSpongeSoaksUpSixtyFourCells() {
        Box pool = new Box(new BlockPos(-3, 0, -3), new BlockPos(3, 4, 3));
        bench.fill(-3, 0, -3, 3, 4, 3, "water").level.grid().set(new BlockPos(0, 2, 0), BlockState.parse("sponge"));
        bench.level.updates().at(new BlockPos(0, 2, 0), Blocks.WATER);
        bench.expect(0, 2, 0, "wet_sponge");
        List<BlockState> blocks = new ArrayList<>();
        pool.forEach(pos -> blocks.add(bench.level.getBlock(pos)));
        assertThat(blocks).filteredOn(BlockState::isAir).hasSize(64);
    }

    @Test
    void concretePowderSetsBesideWaterAndWhereItFallsIntoIt() {
        bench.set(9, 0, 0, "red_concrete_powder").set(10, 0, 0, "water").expect(9, 0, 0, "red_concrete");
        tank().set(0, 7, 0, "lime_concrete_powder").step(30).expect(0, 3, 0, "lime_concrete");
    }

    @Test
    void coralLivesOnlyByWater() {
        tank().set(1, 0, 0, "fire_coral_block")
                .set(9, 0, 0, "fire_coral_block")
                .set(9, 0, 3, "tube_coral_fan[waterlogged=false]")
                .step(100);
        bench.expect(1, 0, 0, "fire_coral_block")
                .expect(9, 0, 0, "dead_fire_coral_block")
                .expect(9, 0, 3, "dead_tube_coral_fan[waterlogged=false]");
    }

    @Test
    void kelpBreaksUpwardAndLeavesItsWater() {
        tank().set(0, 0, 0, "kelp")
                .set(0, 1, 0, "kelp")
                .expect(0, 0, 0, "kelp_plant")
                .set(0, -1, 0, "magma_block");
        bench.step(1)
                .expect(0, 0, 0, "water[level=0]")
                .expect(0, 1, 0, "kelp")
                .step(1)
                .expect(0, 1, 0, "water[level=0]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"item", "armor_stand", "minecart"})
    void aCurrentCarriesEntities(String type) {
        bench.set(0, 0, 0, "water").step(40);
        Entity entity = bench.summon(type, 1.5, 0, 0.5, "{Item:{id:stone}}");
        bench.step(40);
        assertThat(entity.position().x()).isGreaterThan(2);
        assertThat(entity.position().z()).isCloseTo(0.5, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({
        "item, stone, true",
        "item, netherite_ingot, false",
        "minecart, stone, true",
        "armor_stand, stone, false"
    })
    void lavaDestroysWhatBurns(String type, String item, boolean destroyed) {
        Entity entity = bench.set(0, 0, 0, "lava").summon(type, 0.5, 0, 0.5, "{Item:{id:" + item + "}}");
        bench.step(3);
        assertThat(entity.isRemoved()).isEqualTo(destroyed);
    }

    @ParameterizedTest
    @CsvSource({"air, true", "water, false"})
    void anArmorStandBurnsDownAfterLavaUnlessWaterPutsItOut(String next, boolean destroyed) {
        Entity stand = bench.set(0, 0, 0, "lava").summon("armor_stand", 0.5, 0, 0.5, "{}");
        bench.step(2).set(0, 0, 0, next).step(110);
        assertThat(stand.isRemoved()).isEqualTo(destroyed);
    }

    /** The timing that Lithium's test {@code lava_push_speed} asks for. */
    @Test
    void lavaCarriesAnArmorStandOntoAPlateIn57Ticks() {
        bench.fill(2, 0, -1, 6, 0, 1, "glass")
                .set(3, 0, 0, "stone_pressure_plate")
                .set(4, 0, 0, "lava[level=2]")
                .set(5, 0, 0, "lava");
        bench.summon("armor_stand", 4.5, 2, 0.5, "{}");
        bench.step(56)
                .expect(3, 0, 0, "stone_pressure_plate[powered=false]")
                .step(1)
                .expect(3, 0, 0, "stone_pressure_plate[powered=true]");
    }

    @Test
    void fluidTicksArePendingUpdatesThatCanBeCleared() {
        bench.set(0, 0, 0, "water");
        assertThat(pending())
                .containsExactly(new PendingUpdate(PendingUpdate.Kind.SCHEDULED_TICK, new BlockPos(0, 0, 0)));
        bench.level.clearPendingUpdates(Aabb.UNIT.cells());
        bench.step(10).expect(1, 0, 0, "air");
    }

    private List<PendingUpdate> pending() {
        return bench.level.pendingUpdates(Aabb.UNIT.grow(20).cells());
    }

    private TestLevel tank() {
        return bench.fill(-1, 0, -1, 1, 3, 1, "glass").fill(0, 0, 0, 0, 3, 0, "water");
    }
}
