package dev.tickproof.sim.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.core.game.World;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.world.TestLevel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Containers, and what moves items between them. */
class StorageTest {
    private static final String THREE_STONE = "{Items:[{Slot:0b,id:'stone',count:3}]}";

    private final TestLevel bench = new TestLevel().floor();

    @Test
    void aDoubleChestFillsItsRightHalfFirstAndReadsAsOne() {
        bench.set(0, 0, 0, "chest").set(1, 0, 0, "chest[type=right]").expect(0, 0, 0, "chest[type=left]");
        bench.set(0, 1, 0, "hopper" + THREE_STONE)
                .set(-1, 0, 0, "comparator[facing=east]")
                .step(20);

        assertThat(bench.items(1, 0, 0)).containsExactly("3 minecraft:stone");
        bench.expect(-1, 0, 0, "comparator[powered=true]");
        bench.set(1, 1, 0, "stone").set(-1, 1, 0, "stone").step(2).expect(-1, 0, 0, "comparator[powered=false]");
        bench.set(1, 0, 0, "air").expect(0, 0, 0, "chest[type=single]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        hopper{Items:[{id:'stone',count:64}]}                                                 | 3
        dropper{Items:[{id:'ender_pearl',count:16}]}                                          | 2
        barrel{Items:[{id:'stone'}]}                                                          | 1
        red_shulker_box                                                                       | 0
        hopper{Items:[{id:'stone',components:{max_stack_size:1}}]}                            | 3
        composter[level=5]                                                                    | 5
        respawn_anchor[charges=2]                                                             | 7
        jukebox[has_record=true]{RecordItem:{id:'music_disc_stal'}}                           | 8
        """)
    void comparatorsReadThroughAConductor(String block, int strength) {
        bench.set(1, 0, 0, "stone").set(2, 0, 0, "comparator[facing=west]").set(3, 0, 0, "redstone_wire");

        bench.set(0, 0, 0, block).step(2).expect(3, 0, 0, "redstone_wire[power=" + strength + "]");
    }

    @Test
    void aDropperThrowsWhenNothingIsAheadAndKeepsWhatDoesNotFit() {
        bench.set(0, 0, 0, "dropper[facing=east]" + THREE_STONE)
                .set(0, 0, 1, "stone_button[face=floor]")
                .use(0, 0, 1)
                .step(30);
        assertThat(bench.looseItems()).containsExactly("1 minecraft:stone");

        bench.set(1, 0, 0, "jukebox").use(0, 0, 1).step(30);
        assertThat(bench.items(0, 0, 0)).containsExactly("2 minecraft:stone");
    }

    @Test
    void aHopperUnloadsAChestCartWhichADetectorRailReads() {
        bench.set(0, 0, 0, "hopper")
                .set(0, 1, 0, "detector_rail")
                .set(1, 0, 0, "stone")
                .set(1, 1, 0, "comparator[facing=west]");
        Container cart = (Container) bench.summon("chest_minecart", 0.5, 1, 0.5, THREE_STONE);

        bench.step(10).expect(1, 1, 0, "comparator[powered=true]").expect(0, 0, 0, "hopper[enabled=false]");
        bench.set(0, 1, 0, "rail").step(30).expect(1, 1, 0, "comparator[powered=false]");
        assertThat(cart.isEmpty()).isTrue();
        assertThat(bench.items(0, 0, 0)).containsExactly("3 minecraft:stone");
    }

    @Test
    void anActivatorRailStopsAHopperCartFromLoading() {
        bench.set(0, 0, 0, "activator_rail").set(1, 0, 0, "redstone_block").set(0, 1, 0, "barrel" + THREE_STONE);
        Container cart = (Container) bench.summon("hopper_minecart", 0.5, 0, 0.5, "{}");
        bench.step(5);
        assertThat(cart.isEmpty()).isTrue();

        bench.set(1, 0, 0, "air").step(2);
        assertThat(TestLevel.items(cart)).containsExactly("2 minecraft:stone");
    }

    @Test
    void aBrokenBarrelSpillsAndABrokenShulkerBoxKeepsItsItems() {
        bench.set(0, 0, 0, "barrel" + THREE_STONE).level.destroyBlock(new BlockPos(0, 0, 0), true);
        assertThat(bench.looseItems()).containsExactlyInAnyOrder("1 minecraft:barrel", "3 minecraft:stone");
        bench.level.entities().forEach(bench.level::discard);

        bench.set(1, 0, 0, "shulker_box" + THREE_STONE)
                .set(0, 0, 0, "piston[facing=east]")
                .set(-1, 0, 0, "redstone_block")
                .step(1);
        assertThat(bench.looseItems()).containsExactly("1 minecraft:shulker_box");
        assertThat(Nbt.read(bench.level.entities().getFirst().nbt()).toString())
                .contains("minecraft:container", "minecraft:stone");
    }

    @Test
    void aRipeComposterGivesBoneMealToAHopper() {
        bench.set(0, 0, 0, "hopper").set(0, 1, 0, "composter[level=7]").step(20).expect(0, 1, 0, "composter[level=0]");

        assertThat(bench.items(0, 0, 0)).containsExactly("1 minecraft:bone_meal");
    }

    @Test
    void aJukeboxLocksTheHopperBelowUntilItsSongEnds() {
        bench.set(0, 0, 0, "hopper").set(0, 1, 0, "jukebox").set(0, 2, 0, "hopper{Items:[{id:'music_disc_11'}]}");

        bench.step(1400)
                .expect(0, 1, 0, "jukebox[has_record=true]")
                .step(60)
                .expect(0, 1, 0, "jukebox[has_record=false]");
        assertThat(bench.items(0, 0, 0)).containsExactly("1 minecraft:music_disc_11");
    }

    @Test
    void idleHoppersAreNotTickedUntilSomethingChanges() {
        List<BlockPos> ticked = new ArrayList<>();
        bench.set(0, 0, 0, "hopper").step(2).level.setHooks(new Hooks() {
            @Override
            public void enterBlockEntityTick(World world, BlockPos pos) {
                ticked.add(pos);
            }
        });
        bench.step(100);
        assertThat(ticked).isEmpty();

        bench.summon("item", 0.5, 6, 0.5, "{Item:{id:'stone',count:9}}");
        assertThat(bench.step(30).items(0, 0, 0)).containsExactly("9 minecraft:stone");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {Items:[{id:'stonee'}]}         | Unknown item type 'minecraft:stonee'
        {Items:[{id:'stone',count:0}]}  | must be from 1 to 99
        {Items:[{count:1}]}             | has no id
        """)
    void badDataIsRefusedAndChangesNothing(String data, String message) {
        bench.set(0, 0, 0, "barrel" + THREE_STONE);

        assertThatThrownBy(() -> bench.set(0, 0, 0, "chest" + data))
                .isInstanceOf(GameRefusal.class)
                .hasMessageContaining(message);
        assertThat(bench.items(0, 0, 0)).containsExactly("3 minecraft:stone");
    }
}
