package dev.tickproof.fabric.hook;

import dev.tickproof.fabric.game.BlockStates;
import dev.tickproof.fabric.game.Convert;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.BlockEventData;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.ticks.LevelTicks;
import net.minecraft.world.ticks.ScheduledTick;

/** Reports block changes, block events, scheduled ticks and the ticks of block entities. */
public final class BlockHooks {
    private BlockHooks() {}

    public static void changed(LevelChunk chunk, BlockPos pos, BlockState from, BlockState to) {
        if (from != to) {
            Reporter.report(
                    "blockChanged",
                    (game, hooks) -> hooks.blockChanged(
                            game.view(chunk.getLevel()),
                            Convert.toCore(pos),
                            BlockStates.text(from),
                            BlockStates.text(to)));
        }
    }

    public static void dataChanged(Level level, BlockPos pos) {
        Reporter.report(
                "blockDataChanged", (game, hooks) -> hooks.blockDataChanged(game.view(level), Convert.toCore(pos)));
    }

    public static void eventQueued(Level level, BlockPos pos, int action, int parameter) {
        Reporter.report(
                "blockEventQueued",
                (game, hooks) -> hooks.blockEventQueued(game.view(level), Convert.toCore(pos), action, parameter));
    }

    public static Scope enterEvent(Level level, BlockEventData event) {
        return Reporter.enter(
                "enterBlockEvent",
                (game, hooks) -> hooks.enterBlockEvent(
                        game.view(level), Convert.toCore(event.pos()), event.paramA(), event.paramB()));
    }

    /**
     * Called before the tick is scheduled. It is not reported if one like it is pending, since the game drops it.
     */
    public static <T> void schedulingTick(LevelTicks<T> ticks, ScheduledTick<T> tick) {
        Reporter.report(
                "blockTickScheduled",
                (game, hooks) -> game.ownerOf(ticks)
                        .filter(_ -> !ticks.hasScheduledTick(tick.pos(), tick.type()))
                        .ifPresent(world -> {
                            if (game.holdsFluidTicks(world, ticks)) {
                                hooks.fluidTickScheduled(world, Convert.toCore(tick.pos()), tick.triggerTick());
                            } else {
                                hooks.blockTickScheduled(world, Convert.toCore(tick.pos()), tick.triggerTick());
                            }
                        }));
    }

    public static Scope enterTick(Level level, BlockPos pos) {
        return Reporter.enter(
                "enterBlockTick", (game, hooks) -> hooks.enterBlockTick(game.view(level), Convert.toCore(pos)));
    }

    public static Scope enterFluidTick(Level level, BlockPos pos) {
        return Reporter.enter(
                "enterFluidTick", (game, hooks) -> hooks.enterFluidTick(game.view(level), Convert.toCore(pos)));
    }

    public static Scope enterBlockEntityTick(BlockEntity blockEntity) {
        return Reporter.enter(
                "enterBlockEntityTick",
                (game, hooks) -> hooks.enterBlockEntityTick(
                        game.view(blockEntity.getLevel()), Convert.toCore(blockEntity.getBlockPos())));
    }
}
