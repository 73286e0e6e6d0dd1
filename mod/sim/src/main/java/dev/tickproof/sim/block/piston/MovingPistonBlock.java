package dev.tickproof.sim.block.piston;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.world.Level;

/** The placeholder at a moving block's destination. Its {@link PistonMovingBlockEntity} does the work. */
public final class MovingPistonBlock implements BlockBehaviour {
    @Override
    public Shape collisionShape(Level level, BlockPos pos, BlockState state, Direction pistonDirection) {
        return level.blockEntities().get(pos) instanceof PistonMovingBlockEntity moving
                ? moving.collisionShape(pistonDirection)
                : Shape.EMPTY;
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        return PistonMovingBlockEntity.at(level, pos).isEmpty() && level.removeBlock(pos);
    }

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new PistonMovingBlockEntity(
                level, pos, new PistonMovingBlockEntity.Movement(Blocks.AIR, Direction.DOWN, false, false));
    }
}
