package dev.tickproof.sim.block.redstone;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;

/** The impulse, repeating and chain command blocks. */
public final class CommandBlock implements HasAnalogOutput {
    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new CommandBlockEntity(level, pos, state.type());
    }

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        return level.blockEntities().get(pos) instanceof CommandBlockEntity block
                ? Math.clamp(block.successCount(), 0, SignalGetter.MAX)
                : 0;
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (level.blockEntities().get(pos) instanceof CommandBlockEntity block) {
            block.setPowered(level.signals().isPowered(pos));
        }
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (!(level.blockEntities().get(pos) instanceof CommandBlockEntity block) || block.isChain()) {
            return;
        }
        boolean conditionWasMet = block.wasConditionMet();
        if (block.isRepeating()) {
            block.markConditionMet();
        }
        if (conditionWasMet) {
            block.performCommand();
            executeChain(level, pos, state.get(Property.FACING));
        } else {
            block.skip();
        }
        if (block.isRepeating() && block.isActive()) {
            level.scheduledTicks().schedule(pos, state.type(), 1);
        }
        level.updates().comparators(pos, state.type());
    }

    private static void executeChain(Level level, BlockPos start, Direction facing) {
        BlockPos pos = facing.of(start);
        int left = level.gameRules().number("max_command_sequence_length");
        while (left-- > 0 && level.blockEntities().get(pos) instanceof CommandBlockEntity block && block.isChain()) {
            BlockState state = level.getBlock(pos);
            if (block.isActive()) {
                if (!block.markConditionMet()) {
                    block.skip();
                } else if (block.performCommand()) {
                    level.updates().comparators(pos, state.type());
                } else {
                    return;
                }
            }
            pos = state.get(Property.FACING).of(pos);
        }
    }
}
