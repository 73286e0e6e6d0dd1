package dev.tickproof.sim.block;

import static dev.tickproof.sim.data.Property.WATERLOGGED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.TestLevel;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which blocks are modelled, and that each of those survives ordinary treatment. */
class BlockCatalogueTest {
    private static final List<BlockType> ALL =
            GameData.get().blockIds().stream().sorted().map(BlockType::of).toList();

    @Test
    void everyBlockIsModelled() {
        assertThat(ALL.stream().filter(type -> !Behaviours.isModelled(type))).isEmpty();
    }

    @Test
    void everyModelledBlockCanBePlacedPoweredClickedPushedAndBroken() {
        TestLevel bench =
                new TestLevel().floor().set(-1, 0, 0, "piston[facing=east]").set(0, 0, 1, "stone");
        Box row = new Box(new BlockPos(0, 0, 0), new BlockPos(1, 0, 0));
        for (BlockType type : ALL.stream().filter(Behaviours::isModelled).toList()) {
            BlockState state =
                    type.has(WATERLOGGED) ? type.defaultState().with(WATERLOGGED, false) : type.defaultState();
            bench.set(0, 0, 0, state.toString())
                    .set(0, 1, 0, "redstone_block")
                    .use(0, 0, 0)
                    .set(0, 1, 0, "air")
                    .step(6);
            bench.set(-2, 0, 0, "redstone_block").step(4).set(-2, 0, 0, "air").step(4);
            row.forEach(pos -> bench.level.destroyBlock(pos, true));
            bench.level.entities().forEach(bench.level::discard);

            bench.expect(-1, 0, 0, "piston[extended=false]");
            assertThat(bench.level.blockEntities().all())
                    .as("left behind by %s", type)
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        stonee                          | Unknown block type 'minecraft:stonee'
        lever[colour=red]               | does not have property 'colour'
        repeater[delay=5]               | does not accept '5' for delay
        repeater[delay]                 | Expected value for property 'delay'
        repeater[delay=1,delay=2]       | can only be set once
        repeater[delay=1                | Expected closing ]
        """)
    void refusesByName(String state, String message) {
        assertThatThrownBy(() -> new Level(1).resolveBlockState(state))
                .isInstanceOf(GameRefusal.class)
                .hasMessageContaining(message);
    }

    @Test
    void spellsStatesInFull() {
        assertThat(new Level(1).resolveBlockState("repeater[ powered = 'true', delay=3]"))
                .isEqualTo("minecraft:repeater[delay=3,facing=north,locked=false,powered=true]");
    }

    @ParameterizedTest
    @CsvSource({
        "air,harp",
        "gold_block,bell",
        "red_wool,guitar",
        "gravel,snare",
        "glass_pane,hat",
        "crimson_planks,bass",
        "barrel,bass",
        "observer,basedrum",
        "smooth_stone_slab,basedrum",
        "redstone_block,harp",
        "piston,harp",
        "copper_block,trumpet",
        "waxed_exposed_cut_copper,trumpet_exposed",
        "copper_ore,basedrum"
    })
    void theBlockBelowANoteBlockChoosesItsInstrument(String below, String instrument) {
        new TestLevel()
                .set(0, 0, 0, below)
                .set(0, 1, 0, "note_block")
                .expect(0, 1, 0, "note_block[instrument=" + instrument + "]");
    }

    @Test
    void aHeadOnANoteBlockOverridesTheBlockBelow() {
        new TestLevel()
                .floor()
                .set(0, 0, 0, "note_block")
                .set(0, 1, 0, "creeper_head")
                .expect(0, 0, 0, "note_block[instrument=creeper]");
    }

    @Test
    void fencesPanesAndGatesFollowTheirNeighbours() {
        TestLevel bench = new TestLevel()
                .set(0, 0, 0, "oak_fence")
                .set(1, 0, 0, "birch_fence")
                .set(-1, 0, 0, "nether_brick_fence");
        bench.set(0, 0, 1, "oak_fence_gate[facing=east]").set(0, 0, -1, "melon");
        bench.expect(0, 0, 0, "oak_fence[east=true,west=false,south=true,north=false]");

        bench.set(0, 0, 2, "cobblestone_wall").set(1, 0, 2, "glass_pane");
        bench.expect(0, 0, 1, "oak_fence_gate[in_wall=true]").expect(1, 0, 2, "glass_pane[west=true,east=false]");
    }

    @Test
    void aWallsPostRunsDownItsColumn() {
        TestLevel bench = new TestLevel();
        for (int y = 0; y < 3; y++) {
            bench.set(-1, y, 0, "stone").set(1, y, 0, "stone").set(0, y, 0, "cobblestone_wall");
        }
        bench.expect(0, 0, 0, "cobblestone_wall[up=false,east=tall,north=none]")
                .expect(0, 2, 0, "cobblestone_wall[east=low]");

        bench.set(0, 2, 1, "stone").expect(0, 0, 0, "cobblestone_wall[up=true]");
    }

    @Test
    void stairsTurnCorners() {
        TestLevel bench =
                new TestLevel().set(0, 0, 0, "oak_stairs[facing=north]").set(0, 0, -1, "stone_stairs[facing=west]");
        bench.expect(0, 0, 0, "oak_stairs[shape=outer_left]");

        bench.set(0, 0, -1, "air")
                .set(0, 0, 1, "oak_stairs[facing=east]")
                .expect(0, 0, 0, "oak_stairs[shape=inner_right]");
    }

    @Test
    void coralDiesAndOreLightsUp() {
        TestLevel bench = new TestLevel()
                .set(0, 0, 0, "tube_coral_block")
                .set(2, 0, 0, "redstone_ore")
                .use(2, 0, 0);

        bench.step(59).expect(0, 0, 0, "tube_coral_block").step(41).expect(0, 0, 0, "dead_tube_coral_block");
        bench.expect(2, 0, 0, "redstone_ore[lit=true]");
    }

    @ParameterizedTest
    @CsvSource({
        "redstone_wire,redstone",
        "repeater,repeater",
        "rail,rail",
        "redstone_torch,redstone_torch",
        "lever[face=floor],lever",
        "stone_pressure_plate,stone_pressure_plate",
        "oak_sign,oak_sign",
        "red_carpet,red_carpet"
    })
    void blocksBreakAndDropWhenTheirSupportGoes(String block, String item) {
        TestLevel bench = new TestLevel()
                .set(0, 0, 0, "stone")
                .set(0, 1, 0, block)
                .set(0, 0, 0, "air")
                .expect(0, 1, 0, "air");

        assertThat(bench.looseItems()).containsExactly("1 minecraft:" + item);
    }
}
