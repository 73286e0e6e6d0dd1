package dev.tickproof.sim.block;

import static dev.tickproof.sim.data.Property.LEVEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.redstone.TestBlock;
import dev.tickproof.sim.world.TestLevel;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What comparators read of blocks other than plain containers, and which slots hoppers reach. */
class ReadableBlocksTest {
    private final TestLevel bench = new TestLevel().floor();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        cake[bites=2]                                             | 10
        red_candle_cake                                           | 14
        water_cauldron[level=2]                                   | 2
        lava_cauldron                                             | 3
        beehive[honey_level=4]                                    | 4
        end_portal_frame[eye=true]                                | 15
        copper_golem_statue[copper_golem_pose=running]            | 3
        decorated_pot{item:{id:stick,count:32}}                   | 8
        chiseled_bookshelf{last_interacted_slot:4}                | 5
        furnace{Items:[{Slot:0b,id:stick,count:64}]}              | 5
        brewing_stand{Items:[{Slot:0b,id:potion}]}                | 3
        crafter{Items:[{Slot:0b,id:stick}],disabled_slots:[I;3,4]} | 3
        oak_shelf[facing=west]{Items:[{Slot:2b,id:stick}]}        | 4
        oak_shelf[facing=east]{Items:[{Slot:2b,id:stick}]}        | 0
        lectern[has_book=true]{Page:1,Book:{id:writable_book,components:{writable_book_content:{pages:[a,b,c]}}}} | 8
        """)
    void aComparatorReadsIt(String block, int signal) {
        bench.set(1, 0, 0, "comparator[facing=west]").set(2, 0, 0, "redstone_wire");

        bench.set(0, 0, 0, block).step(2).expect(2, 0, 0, "redstone_wire[power=" + signal + "]");
    }

    @ParameterizedTest
    @CsvSource({"4,6", "2,0"})
    void aComparatorReadsAFrameOnTheFarSideOfABlock(int facing, int signal) {
        bench.set(1, 0, 0, "comparator[facing=west]").set(2, 0, 0, "redstone_wire");
        bench.summon("item_frame", -0.5, 0.5, 0.5, "{Facing:" + facing + "b,ItemRotation:5b,Item:{id:stick}}");

        bench.set(0, 0, 0, "stone").step(2).expect(2, 0, 0, "redstone_wire[power=" + signal + "]");
    }

    @Test
    void sevenPiesMakeBoneMealTwentyTicksLater() {
        bench.set(0, 1, 0, "composter").set(0, 2, 0, hopper("down", "stone", "pumpkin_pie,count:8"));

        bench.step(49).expect(0, 1, 0, "composter[level=7]").step(19).expect(0, 1, 0, "composter[level=7]");
        bench.step(1)
                .expect(0, 1, 0, "composter[level=8]")
                .set(0, 0, 0, "hopper")
                .step(1);

        assertThat(bench.items(0, 0, 0)).containsExactly("1 minecraft:bone_meal");
        assertThat(bench.items(0, 2, 0)).contains("1 minecraft:stone");
    }

    @Test
    void aComposterTakesNothingFromTheSideAndSeedsOftenAddNoLayer() {
        bench.set(0, 0, 0, "composter").set(1, 0, 0, hopper("west", "cake")).step(10);
        bench.expect(0, 0, 0, "composter[level=0]");

        bench.set(0, 1, 0, hopper("down", "wheat_seeds,count:7")).step(1).expect(0, 0, 0, "composter[level=1]");

        assertThat(bench.step(60).items(0, 1, 0)).isEmpty();
        assertThat(bench.level.getBlock(new BlockPos(0, 0, 0)).get(LEVEL)).isLessThan(7);
    }

    @Test
    void aFurnaceTakesFuelFromTheSideAndKeepsItFromBelow() {
        bench.set(0, 1, 0, "furnace{Items:[{Slot:2b,id:glass}]}").set(0, 0, 0, "hopper");
        bench.set(1, 1, 0, hopper("west", "dirt", "coal"))
                .set(0, 2, 0, hopper("down", "dirt"))
                .step(30);

        assertThat(bench.items(0, 1, 0)).containsExactly("1 minecraft:dirt", "1 minecraft:coal");
        assertThat(bench.items(0, 0, 0)).containsExactly("1 minecraft:glass");
    }

    @Test
    void aBrewingStandSortsBottlesFromFuel() {
        bench.set(0, 0, 0, "brewing_stand").set(0, 1, 0, hopper("down", "potion", "dirt"));
        bench.set(1, 0, 0, hopper("west", "dirt", "glass_bottle,count:2", "blaze_powder,count:2"))
                .step(40);

        bench.expect(0, 0, 0, "brewing_stand[has_bottle_0=true,has_bottle_1=true,has_bottle_2=false]");
        assertThat(bench.items(0, 0, 0))
                .containsExactly("1 minecraft:glass_bottle", "1 minecraft:glass_bottle", "1 minecraft:blaze_powder");
    }

    @Test
    void aCrafterFillsItsEnabledSlotsEvenly() {
        bench.set(0, 0, 0, "crafter{disabled_slots:[I;0,1,2,3,4,5,6]}");
        bench.set(0, 1, 0, hopper("down", "stick,count:5")).step(40);

        assertThat(bench.items(0, 0, 0)).containsExactly("3 minecraft:stick", "2 minecraft:stick");
    }

    @Test
    void aBookshelfTakesOneBookASlot() {
        bench.set(0, 0, 0, "chiseled_bookshelf")
                .set(0, 1, 0, hopper("down", "stick", "book,count:2"))
                .step(20);

        bench.expect(0, 0, 0, "chiseled_bookshelf[slot_0_occupied=true,slot_1_occupied=true,slot_2_occupied=false]");
    }

    @Test
    void aClickOpensABarrelAndATrappedChestForFiveTicks() {
        bench.set(0, 0, 0, "barrel").set(2, 0, 0, "trapped_chest").set(3, 0, 0, "redstone_wire");

        bench.use(0, 0, 0).use(2, 0, 0).step(4);

        bench.expect(0, 0, 0, "barrel[open=true]")
                .expect(3, 0, 0, "redstone_wire[power=1]")
                .step(1);
        bench.expect(0, 0, 0, "barrel[open=false]").expect(3, 0, 0, "redstone_wire[power=0]");
        bench.set(2, 1, 0, "stone").use(2, 0, 0).expect(3, 0, 0, "redstone_wire[power=0]");
    }

    @Test
    void aTestBlockRemembersThePowerOfAStartBlock() {
        BlockPos accept = new BlockPos(2, 0, 0);
        bench.set(0, 0, 0, "test_block")
                .set(1, 0, 0, "redstone_wire[east=side,west=side]")
                .set(2, 0, 0, "test_block[mode=accept]");
        assertThat(TestBlock.hasTriggered(bench.level, accept)).isFalse();

        bench.set(0, 0, 0, "test_block{mode:start,powered:1b}").set(0, 0, 0, "air");

        assertThat(TestBlock.hasTriggered(bench.level, accept)).isTrue();
    }

    private static String hopper(String facing, String... items) {
        return IntStream.range(0, items.length)
                .mapToObj(slot -> "{Slot:" + slot + "b,id:" + items[slot] + "}")
                .collect(Collectors.joining(",", "hopper[facing=" + facing + "]{Items:[", "]}"));
    }
}
