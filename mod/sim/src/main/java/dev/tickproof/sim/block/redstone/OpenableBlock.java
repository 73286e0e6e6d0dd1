package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.OPEN;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Code shared by doors, trapdoors and gates (not a game class). Power opens all, and a click all but iron ones. */
abstract class OpenableBlock implements BlockBehaviour {
    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        follow(level, pos, state, level.signals().isPowered(pos));
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        return !state.type().sound().equals("iron") && level.setBlock(pos, state.cycle(OPEN), UpdateFlags.SHAPES_ONLY);
    }

    static void follow(Level level, BlockPos pos, BlockState state, boolean powered) {
        if (powered != state.get(POWERED)) {
            level.setBlock(pos, state.with(POWERED, powered).with(OPEN, powered), UpdateFlags.SHAPES_ONLY);
        }
    }
}
