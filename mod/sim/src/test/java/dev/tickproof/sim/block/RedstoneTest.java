package dev.tickproof.sim.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.TestLevel;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Rules of redstone and pistons for which there is no real-game trace. */
class RedstoneTest {
    private final TestLevel bench = new TestLevel().floor();

    @Test
    void aTorchBurnsOutAfterEightQuickTogglesAndRecovers() {
        bench.set(0, 0, 0, "stone")
                .set(1, 0, 0, "redstone_wall_torch[facing=east]")
                .set(0, 1, 0, "lever[face=floor]");
        for (int toggle = 1; toggle <= 8; toggle++) {
            bench.expect(1, 0, 0, "redstone_wall_torch[lit=true]")
                    .use(0, 1, 0)
                    .step(2)
                    .use(0, 1, 0)
                    .step(2);
        }
        bench.step(157)
                .expect(1, 0, 0, "redstone_wall_torch[lit=false]")
                .step(1)
                .expect(1, 0, 0, "redstone_wall_torch[lit=true]");
    }

    @ParameterizedTest
    @EnumSource(names = {"NORTH", "EAST", "SOUTH", "WEST"})
    void aLockedRepeaterHoldsItsOutput(Direction back) {
        Direction side = back.clockwise();
        set(back, 0, "repeater[delay=2,facing=" + back + "]");
        set(back, 1, "redstone_block").step(3).expect(0, 0, 0, "repeater[powered=false]");
        bench.step(1).expect(0, 0, 0, "repeater[powered=true]");
        set(side, 1, "repeater[facing=" + side + "]");
        set(side, 2, "redstone_block").step(2);

        set(back, 1, "air").step(10).expect(0, 0, 0, "repeater[locked=true,powered=true]");
        set(side, 2, "air").step(6).expect(0, 0, 0, "repeater[locked=false,powered=false]");
    }

    @Test
    void aClickMakesAComparatorSubtract() {
        bench.set(0, 0, 0, "comparator[facing=west]")
                .set(1, 0, 0, "redstone_wire")
                .set(-1, 0, 0, "redstone_block");
        bench.set(0, 0, 1, "redstone_wire").set(0, 0, 2, "redstone_wire").set(0, 0, 3, "redstone_block");

        bench.step(2).expect(1, 0, 0, "redstone_wire[power=15]").use(0, 0, 0).expect(1, 0, 0, "redstone_wire[power=1]");
    }

    @Test
    void aDotOfDustPowersNothingBesideIt() {
        bench.set(0, -1, 0, "redstone_block").set(1, 0, 0, "redstone_lamp").set(0, 0, 0, "redstone_wire");
        bench.expect(0, 0, 0, "redstone_wire[east=none,power=15]").expect(1, 0, 0, "redstone_lamp[lit=false]");

        bench.use(0, 0, 0).expect(0, 0, 0, "redstone_wire[east=side]").expect(1, 0, 0, "redstone_lamp[lit=true]");
    }

    @ParameterizedTest
    @CsvSource({"oak,true", "waxed_copper,true", "iron,false"})
    void doorsOpenByPowerAndAllButIronByHand(String material, boolean byHand) {
        String door = material + "_door";
        bench.set(0, 0, 0, door).set(0, 1, 0, door + "[half=upper]");
        bench.set(1, 1, 0, "redstone_block")
                .expect(0, 0, 0, door + "[open=true,powered=true]")
                .set(1, 1, 0, "air");

        bench.use(0, 0, 0).expect(0, 1, 0, door + "[open=" + byHand + "]");
        bench.set(0, 1, 0, "air").expect(0, 0, 0, "air");
        assertThat(bench.looseItems()).containsExactly("1 minecraft:" + door);
    }

    @Test
    void aGateOpensAwayFromTheClick() {
        bench.set(0, 0, 0, "oak_fence_gate[facing=north]")
                .use(0, 0, 0)
                .expect(0, 0, 0, "oak_fence_gate[facing=south,open=true]");
    }

    @Test
    void aCopperBulbTogglesOnRisingEdges() {
        bench.set(0, 0, 0, "copper_bulb")
                .set(1, 0, 0, "comparator[facing=west]")
                .set(0, 0, 1, "lever[face=floor]");

        bench.use(0, 0, 1).use(0, 0, 1).step(2).expect(1, 0, 0, "comparator[powered=true]");
        bench.use(0, 0, 1).step(2).expect(1, 0, 0, "comparator[powered=false]");
    }

    @Test
    void aStonePlateFeelsOnlyTheLiving() {
        bench.set(0, 0, 0, "stone_pressure_plate").summon("item", 0.5, 0, 0.5, "{Item:{id:'stone'}}");
        bench.step(5).expect(0, 0, 0, "stone_pressure_plate[powered=false]");

        bench.summon("armor_stand", 0.5, 2, 0.5, "{}");
        bench.step(15).expect(0, 0, 0, "stone_pressure_plate[powered=true]");
    }

    @ParameterizedTest
    @CsvSource({"12,stone,true", "13,stone,false", "1,obsidian,false", "1,barrel,false", "1,red_glazed_terracotta,true"
    })
    void aPistonPushesUpToTwelveMovableBlocks(int length, String block, boolean moves) {
        IntStream.rangeClosed(1, length).forEach(x -> bench.set(x, 0, 0, block));

        bench.set(0, 0, 0, "piston[facing=east]")
                .set(-1, 0, 0, "redstone_block")
                .step(3);
        bench.expect(length + 1, 0, 0, moves ? block : "air");
    }

    @ParameterizedTest
    @EnumSource(Direction.class)
    void aStickyPistonPullsBackUnlessThePulseIsShort(Direction facing) {
        TestLevel air = new TestLevel().set(0, 0, 0, "sticky_piston[facing=" + facing + "]");
        BlockPos near = facing.of(new BlockPos(0, 0, 0));
        air.set(near.x(), near.y(), near.z(), "stone");
        for (int pulse : List.of(3, 2)) {
            air.set(-near.x(), -near.y(), -near.z(), "redstone_block")
                    .step(pulse)
                    .set(-near.x(), -near.y(), -near.z(), "air")
                    .step(4);
            air.expect(near.x(), near.y(), near.z(), pulse == 3 ? "stone" : "air");
        }
    }

    @Test
    void railsJoinClimbAndSwitchAtAJunction() {
        bench.set(0, 0, 0, "rail").set(1, 0, 0, "rail").expect(0, 0, 0, "rail[shape=east_west]");
        bench.set(2, 0, 0, "stone").set(2, 1, 0, "rail").expect(1, 0, 0, "rail[shape=ascending_east]");
        bench.set(0, 0, 1, "rail").set(0, 0, -1, "rail").expect(0, 0, 0, "rail[shape=south_east]");

        bench.set(-1, 0, 0, "lever[face=floor]").use(-1, 0, 0).expect(0, 0, 0, "rail[shape=north_east]");
        bench.use(-1, 0, 0).expect(0, 0, 0, "rail[shape=south_east]");
        bench.set(2, 1, 0, "air").set(2, 0, 0, "air").expect(1, 0, 0, "air");
    }

    private TestLevel set(Direction way, int steps, String block) {
        BlockPos pos = way.of(new BlockPos(0, 0, 0), steps);
        return bench.set(pos.x(), pos.y(), pos.z(), block);
    }
}
