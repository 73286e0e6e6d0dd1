package dev.tickproof.sim.fluid;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.NeedsSupport;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** Coral plants and fans, live or dead, on the floor or on a wall: the game's {@code BaseCoralPlantTypeBlock}. */
public final class CoralPlantBlock extends CoralBlock implements NeedsSupport {
    public static boolean is(BlockType type) {
        return type.name().matches(".*_coral(_fan|_wall_fan)?");
    }

    @Override
    public Direction supportSide(BlockState state) {
        return state.type().has(FACING) ? state.get(FACING).opposite() : Direction.DOWN;
    }

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        scheduleDeath(level, pos, state);
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        BlockState kept = NeedsSupport.super.updateShape(level, pos, state, side, neighbour);
        return kept.isAir() ? kept : super.updateShape(level, pos, state, side, neighbour);
    }
}
