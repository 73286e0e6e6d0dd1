package dev.tickproof.sim.block.piston;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviour;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.world.Level;

/** The placeholder in the cell that a moving block is heading for. Its {@link Cargo} does the work. */
public final class MovingBlock implements Behaviour {
    @Override
    public Shape collisionShape(Level level, BlockPos pos, BlockState state, Direction shove) {
        return level.blockEntities().get(pos) instanceof Cargo cargo ? cargo.collisionShape(shove) : Shape.EMPTY;
    }

    @Override
    public boolean use(Level level, BlockPos pos, BlockState state, Actor actor) {
        return Cargo.at(level, pos).isEmpty() && level.removeBlock(pos);
    }

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new Cargo(level, pos, new Cargo.Trip(Blocks.AIR, Direction.DOWN, false, false));
    }
}
