package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.LIT;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.TorchBlock;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;
import dev.tickproof.sim.world.UpdateFlags;

/** Inverts the power of its support after two ticks, and burns out if it goes out too often. */
public final class RedstoneTorchBlock extends TorchBlock {
    private static final int DELAY = 2;
    private static final int BURNOUT_TOGGLES = 8;
    private static final int BURNOUT_DELAY = 160;

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        level.updates().aroundNeighbours(pos, state.type());
    }

    @Override
    public void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (!byPiston) {
            level.updates().aroundNeighbours(pos, state.type());
        }
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (shouldToggle(level, pos, state) && !level.scheduledTicks().willTickThisTick(pos, state.type())) {
            level.scheduledTicks().schedule(pos, state.type(), DELAY);
        }
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (!shouldToggle(level, pos, state)) {
            return;
        }
        if (state.get(LIT)) {
            level.setBlock(pos, state.with(LIT, false), UpdateFlags.NORMAL);
            level.torchToggles().add(pos, level.gameTime());
            if (isBurntOut(level, pos)) {
                level.scheduledTicks().schedule(pos, state.type(), BURNOUT_DELAY);
            }
        } else if (!isBurntOut(level, pos)) {
            level.setBlock(pos, state.with(LIT, true), UpdateFlags.NORMAL);
        }
    }

    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return SignalGetter.of(state.get(LIT) && toward != supportSide(state));
    }

    @Override
    public int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return SignalGetter.of(state.get(LIT) && toward == Direction.UP);
    }

    private boolean shouldToggle(Level level, BlockPos pos, BlockState state) {
        return state.get(LIT) == level.signals().from(pos, supportSide(state)) > 0;
    }

    private static boolean isBurntOut(Level level, BlockPos pos) {
        return level.torchToggles().recent(pos, level.gameTime()) >= BURNOUT_TOGGLES;
    }
}
