package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.OPEN;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.fluid.Waterlogging;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Code shared by doors, trapdoors and gates (not a game class). Power opens all, and a click all but iron ones. */
abstract class OpenableBlock implements BlockBehaviour {
    @Override
    public BlockState getStateForPlacement(Level level, BlockPos pos, BlockState state, Direction otherHalf) {
        boolean powered = level.signals().isPowered(pos)
                || (otherHalf != null && level.signals().isPowered(otherHalf.of(pos)));
        return BlockBehaviour.super.getStateForPlacement(
                level, pos, state.with(POWERED, powered).with(OPEN, powered), otherHalf);
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        follow(level, pos, state, level.signals().isPowered(pos));
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        return !state.type().sound().equals("iron") && swing(level, pos, state.cycle(OPEN));
    }

    static void follow(Level level, BlockPos pos, BlockState state, boolean powered) {
        if (powered != state.get(POWERED)) {
            swing(level, pos, state.with(POWERED, powered).with(OPEN, powered));
        }
    }

    private static boolean swing(Level level, BlockPos pos, BlockState state) {
        boolean changed = level.setBlock(pos, state, UpdateFlags.SHAPES_ONLY);
        Waterlogging.scheduleFlow(level, pos, state);
        return changed;
    }
}
