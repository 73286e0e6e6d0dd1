package dev.tickproof.sim.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.core.game.World;
import dev.tickproof.sim.world.TestLevel;
import java.util.LinkedHashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is not modelled is reported when it would act, and not while it only stands there. */
class NotModelledTest {
    private final TestLevel bench = new TestLevel().floor();
    private final Set<String> reported = new LinkedHashSet<>();

    NotModelledTest() {
        bench.level.setHooks(new Hooks() {
            @Override
            public void notModelled(World world, BlockPos pos, String what) {
                reported.add(pos + ": " + what);
            }
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        tnt                                                         | redstone_block | TNT would be primed
        crafter                                                     | redstone_block | a powered crafter would craft
        structure_block[mode=load]                                  | redstone_block | would save or load
        furnace{Items:[{Slot:1b,id:coal}]}                          | hopper{Items:[{Slot:0b,id:raw_iron}]} | would light
        brewing_stand{Fuel:1b,Items:[{Slot:0b,id:potion}]}          | hopper{Items:[{Slot:0b,id:sugar}]} | would brew
        chest{LootTable:"chests/igloo_chest"}                       | hopper{Items:[{Slot:0b,id:sugar}]} | loot table
        sculk_sensor                                                | sand           | would hear
        """)
    void aBlockIsReportedOnlyOnceSomethingSetsItOff(String block, String above, String what) {
        bench.set(0, 0, 0, block).step(40);
        assertThat(reported).isEmpty();

        bench.set(0, above.equals("sand") ? 3 : 1, 0, above).step(20);

        assertThat(reported).singleElement().asString().startsWith("0 0 0").contains(what);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        daylight_detector                                             | true
        spawner                                                       | true
        fire                                                          | true
        frosted_ice                                                   | true
        campfire{Items:[{Slot:0b,id:cod}]}                            | true
        campfire                                                      | false
        beehive{bees:[{ticks_in_hive:0}]}                             | true
        beehive                                                       | false
        furnace{lit_time_remaining:5s}                                | true
        furnace{Items:[{Slot:0b,id:stick},{Slot:1b,id:coal}]}         | false
        smoker{Items:[{Slot:0b,id:cod},{Slot:1b,id:coal}]}            | true
        smoker{Items:[{Slot:0b,id:raw_iron},{Slot:1b,id:coal}]}       | false
        blast_furnace{Items:[{Slot:0b,id:gold_ore},{Slot:1b,id:bow}]} | true
        furnace{Items:[{Slot:0b,id:clay},{Slot:1b,id:warped_planks}]} | false
        furnace{Items:[{Slot:0b,id:resin_clump},{Slot:1b,id:bowl}]}   | true
        """)
    void aBlockThatWorksByItselfIsReported(String block, boolean works) {
        bench.set(0, 0, 0, block).step(61);

        assertThat(reported).hasSize(works ? 1 : 0);
    }

    @Test
    void aSensorHearsALeverInRangeUnlessWoolIsBetween() {
        bench.set(0, 0, 0, "sculk_sensor").set(1, 0, 0, "white_wool");
        bench.set(2, 0, 0, "lever[face=floor]").use(2, 0, 0);
        bench.set(9, 0, 8, "lever[face=floor]").use(9, 0, 8);
        bench.set(0, 0, 2, "redstone_lamp").set(0, 0, 3, "redstone_block").step(5);
        assertThat(reported).isEmpty();

        bench.set(-8, 0, 0, "lever[face=floor]").use(-8, 0, 0);

        assertThat(reported).hasSize(1);
    }

    @Test
    void aPlantThatWouldGrowIsReportedOnlyIfAnObserverWouldSeeIt() {
        bench.set(0, -1, 0, "dirt").set(0, 0, 0, "bamboo").set(1, 1, 0, "observer[facing=east]");
        bench.step(1).set(4, -1, 0, "dirt").set(4, 0, 0, "poppy").set(5, 0, 0, "observer[facing=west]");
        bench.step(1);
        assertThat(reported).isEmpty();

        bench.set(-1, 1, 0, "observer[facing=east]").step(1);

        assertThat(reported).containsExactly("0 0 0: an observer would see a plant grow");
    }

    @Test
    void aPumpkinIsReportedOnlyOnAGolemsBody() {
        bench.set(0, 0, 0, "snow_block").set(0, 1, 0, "carved_pumpkin");
        assertThat(reported).isEmpty();

        bench.set(0, 1, 0, "snow_block").set(0, 2, 0, "carved_pumpkin");

        assertThat(reported).containsExactly("0 2 0: a golem would come to life");
    }

    @Test
    void aBoatAndATntCartStandUntilTheyWouldMatter() {
        bench.set(4, 0, 0, "activator_rail");
        bench.summon("tnt_minecart", 4.5, 0.0625, 0.5, "{}");
        bench.summon("oak_boat", 0.5, 0, 0.5, "{}");
        bench.step(20);
        assertThat(reported).isEmpty();

        bench.set(5, 0, 0, "redstone_block");
        new Box(new BlockPos(-1, -1, -1), new BlockPos(1, -1, 1)).forEach(bench.level::removeBlock);
        bench.step(1);

        assertThat(reported).containsExactly("4 0 0: a TNT cart would be primed", "0 0 0: the oak boat would move");
    }
}
