package dev.tickproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.PendingTick;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.Placement;
import dev.tickproof.core.game.World;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.Snbt;
import dev.tickproof.fabric.game.Convert;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.block.entity.TestBlockEntity;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.ticks.ScheduledTick;
import org.junit.jupiter.api.Test;

class BlockTest extends AdapterFixture {
    private static final BlockPos AT = new BlockPos(1, 2, 3);
    private static final BlockPos NEXT = new BlockPos(2, 2, 3);
    private static final dev.tickproof.core.game.BlockPos CELL = Convert.toCore(AT);
    private static final BlockState STONE = BlockState.of("minecraft:stone");

    @Test
    void eachDimensionHasOneWorld() {
        assertThat(game.world("minecraft:overworld")).containsSame(world);
        assertThat(game.world("minecraft:the_nether").map(World::dimension)).contains("minecraft:the_nether");
        assertThat(game.world("minecraft:moon")).isEmpty();
    }

    @Test
    void aChangeIsReportedAfterTheWriteAndBeforeAnyReaction() {
        level.chunk.reaction = _ -> level.chunk.setBlockState(NEXT, STONE, 3);
        inHook = _ -> assertThat(world.blockState(CELL)).isEqualTo("minecraft:stone");
        assertThat(during(() -> level.chunk.setBlockState(AT, STONE, 3)))
                .containsExactly(
                        "blockChanged(overworld, 1 2 3, air, stone)", "blockChanged(overworld, 2 2 3, air, stone)");
    }

    @Test
    void aTestBlockTellsWhetherItWasTriggered() {
        TestBlockEntity block = new TestBlockEntity(level, AT);
        level.chunk.blockEntities.put(AT, block);
        assertThat(world.isTestBlockTriggered(CELL)).isFalse();
        block.triggered = true;
        assertThat(world.isTestBlockTriggered(CELL)).isTrue();
        assertThat(world.isTestBlockTriggered(Convert.toCore(NEXT))).isFalse();
    }

    @Test
    void otherThreadsAreNotReported() {
        assertThat(during(() -> CompletableFuture.runAsync(() -> level.chunk.setBlockState(AT, STONE, 3))
                        .join()))
                .isEmpty();
        assertThat(level.getBlockState(AT)).isSameAs(STONE);
    }

    @Test
    void followsBlockEventsFromTheQueueToTheirRun() {
        assertThat(during(() -> {
                    level.blockEvent(AT, null, 1, 5);
                    level.blockEvent(AT, null, 1, 5);
                    level.tick();
                }))
                .containsExactly(
                        "blockEventQueued(overworld, 1 2 3, 1, 5)",
                        "blockEventQueued(overworld, 1 2 3, 1, 5)",
                        "enterBlockEvent(overworld, 1 2 3, 1, 5)",
                        "event 1 2 3",
                        "leave()");
    }

    @Test
    void reportsTheTicksThatAreReallyScheduledAndKeepsFluidsApart() {
        assertThat(during(() -> {
                    level.getBlockTicks().schedule(new ScheduledTick<>(null, AT, 1, 0));
                    level.getBlockTicks().schedule(new ScheduledTick<>(null, AT, 9, 1));
                    level.getFluidTicks().schedule(new ScheduledTick<>(null, AT, 1, 2));
                    level.tick();
                }))
                .containsExactly(
                        "blockTickScheduled(overworld, 1 2 3, 1)",
                        "fluidTickScheduled(overworld, 1 2 3, 1)",
                        "enterBlockTick(overworld, 1 2 3)",
                        "tick 1 2 3",
                        "leave()",
                        "enterFluidTick(overworld, 1 2 3)",
                        "flow 1 2 3",
                        "leave()");
    }

    @Test
    void bracketsBlockEntityTicks() {
        addChest(AT).onTick = () -> level.journal.add("ticked");
        assertThat(during(level::tick)).containsExactly("enterBlockEntityTick(overworld, 1 2 3)", "ticked", "leave()");
    }

    @Test
    void aHookThatThrowsIsReportedOpensNoScopeAndLetsTheGameGoOn() {
        BlockEntity lost = new BlockEntity(null, AT);
        lost.onTick = () -> level.journal.add("ticked");
        level.chunk.blockEntities.put(AT, lost);
        assertThat(during(level::tick))
                .containsExactly("hookFailed(enterBlockEntityTick, NullPointerException)", "ticked");
    }

    @Test
    void aMemberThatDoesNotLinkIsAFailedHookToo() {
        inHook = hook -> {
            if (hook.equals("blockChanged")) {
                throw new NoSuchMethodError();
            }
        };
        assertThat(during(() -> level.chunk.setBlockState(AT, STONE, 3)))
                .containsExactly("hookFailed(blockChanged, NoSuchMethodError)");
    }

    @Test
    void schedulesBlockAndFluidTicks() {
        world.schedule(new PendingTick(PendingTick.Kind.BLOCK, CELL, "minecraft:repeater", 4, -1));
        world.schedule(new PendingTick(PendingTick.Kind.FLUID, CELL.offset(1, 0, 0), "minecraft:water", 2, 0));

        assertThat(level.journal)
                .containsExactly(
                        "block tick at priority -1",
                        "blockTickScheduled(overworld, 1 2 3, 4)",
                        "fluid tick at priority 0",
                        "fluidTickScheduled(overworld, 2 2 3, 2)");
        assertThat(world.pendingUpdates(new Box(CELL, CELL.offset(1, 0, 0))))
                .map(update -> update.pos().toString())
                .containsExactly("2 2 3", "1 2 3");
    }

    @Test
    void listsAndClearsPendingUpdatesInsideABox() {
        BlockPos outside = new BlockPos(3, 2, 3);
        level.getBlockTicks().schedule(new ScheduledTick<>(null, AT, 9, 0));
        level.getBlockTicks().schedule(new ScheduledTick<>(null, outside, 9, 1));
        level.getFluidTicks().schedule(new ScheduledTick<>(null, NEXT, 5, 2));
        level.blockEvent(AT, null, 0, 0);
        level.blockEvent(outside, null, 0, 0);
        Box box = new Box(CELL, CELL.offset(1, 0, 0));

        assertThat(world.pendingUpdates(box))
                .map(update -> update.kind() + " " + update.pos())
                .containsExactly("SCHEDULED_TICK 2 2 3", "SCHEDULED_TICK 1 2 3", "BLOCK_EVENT 1 2 3");
        world.clearPendingUpdates(box);
        assertThat(world.pendingUpdates(new Box(CELL, CELL.offset(9, 0, 0))))
                .map(update -> update.kind() + " " + update.pos())
                .containsExactly("SCHEDULED_TICK 3 2 3", "BLOCK_EVENT 3 2 3");
    }

    @Test
    void resolvesStatesAndRefusesUnknownOnesByName() {
        assertThat(world.resolveBlockState("stone")).isEqualTo("minecraft:stone");
        assertThatThrownBy(() -> world.resolveBlockState("unknown_ore"))
                .isInstanceOf(GameRefusal.class)
                .hasMessageContaining("unknown_ore");
    }

    @Test
    void aSilentPlacementSkipsEveryUpdateAndReplacesTheBlockEntity() {
        assertThat(during(() -> world.place(
                        List.of(block(0, "minecraft:chest", "{lock:1}"), block(1, "minecraft:stone", null)),
                        Placement.SILENT)))
                .filteredOn(line -> !line.startsWith("blockChanged"))
                .containsExactly(
                        "set 1 2 3 minecraft:chest flags 818",
                        "blockDataChanged(overworld, 1 2 3)",
                        "unsaved 1 2 3",
                        "set 2 2 3 minecraft:stone flags 818");
        assertThat(world.blockEntityNbt(CELL).map(Nbt::read))
                .contains(Snbt.parseCompound("{id:'minecraft:chest',lock:1}"));
        assertThat(world.blockEntityNbt(CELL.offset(1, 0, 0))).isEmpty();

        world.place(List.of(block(0, "minecraft:chest", null)), Placement.SILENT);
        assertThat(world.blockEntityNbt(CELL).map(Nbt::read)).contains(Snbt.parseCompound("{id:'minecraft:chest'}"));
    }

    @Test
    void quietAndPastedBlocksGoThroughTheGamesStructurePlacement() {
        List<PlacedBlock> blocks = List.of(
                block(2, "minecraft:chest[facing=east,type=single]", "{lock:1}"),
                block(0, "minecraft:stone", null),
                block(1, "minecraft:stone", null));
        var structure = Snbt.parseCompound("""
            {size:[3,1,1], entities:[],
             palette:[{Name:"minecraft:chest",Properties:{facing:"east",type:"single"}}, {Name:"minecraft:stone"}],
             blocks:[{pos:[2,0,0],state:0,nbt:{lock:1}}, {pos:[0,0,0],state:1}, {pos:[1,0,0],state:1}]}\
            """);
        assertThat(during(() -> world.place(blocks, Placement.QUIET)))
                .containsExactly("structure at 1 2 3 known shape true flags 3 " + structure);
        assertThat(during(() -> world.place(blocks, Placement.PASTE)))
                .containsExactly("structure at 1 2 3 known shape false flags 3 " + structure);
        assertThat(during(() -> world.place(List.of(), Placement.PASTE))).isEmpty();
    }

    @Test
    void aBlockBeyondTheWorldsHeightIsRefusedBeforeAnyIsPlaced() {
        PlacedBlock above = new PlacedBlock(CELL.offset(0, 400, 0), "minecraft:stone", Optional.empty());
        for (Placement placement : Placement.values()) {
            assertThatThrownBy(() -> world.place(List.of(block(0, "minecraft:stone", null), above), placement))
                    .isInstanceOf(GameRefusal.class)
                    .hasMessageContaining("1 402 3 is outside the world");
        }
        assertThat(level.journal).isEmpty();
    }

    @Test
    void readsPowerFromTheReadersSide() {
        level.setBlock(AT, BlockState.of("minecraft:observer"), 3);
        level.setBlock(NEXT, STONE, 3);
        assertThat(world.signals().power(CELL.offset(0, 0, 1), Face.NORTH)).isEqualTo(15);
        assertThat(world.signals().power(CELL.offset(0, 0, -1), Face.SOUTH)).isZero();
        assertThat(world.signals().conducts(CELL)).isFalse();
        assertThat(world.signals().conducts(Convert.toCore(NEXT))).isTrue();
    }

    @Test
    void nbtThatTheGameCannotHandleIsRefused() {
        PlacedBlock torn = new PlacedBlock(CELL, "minecraft:chest", Optional.of(new byte[] {10}));
        assertThatThrownBy(() -> world.place(List.of(torn), Placement.SILENT))
                .isInstanceOf(GameRefusal.class)
                .hasMessageContaining("cannot read");
        assertThat(world.blockState(CELL)).isEqualTo("minecraft:air");

        world.place(List.of(block(0, "minecraft:chest", "{unwritable:1}")), Placement.SILENT);
        assertThatThrownBy(() -> world.blockEntityNbt(CELL))
                .isInstanceOf(GameRefusal.class)
                .hasMessageContaining("cannot write");
    }

    @Test
    void aForcedChunkTicksOnlyLater() {
        var chunk = CELL.offset(-20, 0, 40).chunk();
        world.setChunkForced(chunk, true);
        assertThat(world.forcedChunks()).containsExactly(chunk);
        assertThat(world.isChunkTicking(chunk)).isFalse();
        level.tick();
        assertThat(world.isChunkTicking(chunk)).isTrue();
        world.setChunkForced(chunk, false);
        assertThat(world.forcedChunks()).isEmpty();
    }

    private static PlacedBlock block(int east, String state, String snbt) {
        return new PlacedBlock(
                CELL.offset(east, 0, 0),
                state,
                Optional.ofNullable(snbt).map(Snbt::parseCompound).map(Nbt::write));
    }
}
