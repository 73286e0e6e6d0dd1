package dev.tickproof.sim.block.decoration;

import static dev.tickproof.sim.data.Property.LIT;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** An empty hand puts it out. As in the game, it stays when its support goes. */
final class CandleBlock implements BlockBehaviour {
    @Override
    public BlockState getStateForPlacement(Level level, BlockPos pos, BlockState state, Direction otherHalf) {
        return level.isSturdy(Direction.DOWN.of(pos), Direction.UP, SupportType.CENTRE) ? state : Blocks.AIR;
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        return click.held().isEmpty() && level.setBlock(pos, state.with(LIT, false), UpdateFlags.NORMAL)
                ? InteractionResult.SUCCESS
                : InteractionResult.PASS;
    }
}
