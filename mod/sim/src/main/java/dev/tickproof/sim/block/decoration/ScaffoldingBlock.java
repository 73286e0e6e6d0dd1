package dev.tickproof.sim.block.decoration;

import static dev.tickproof.sim.data.Property.BOTTOM;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.block.FallingBlock;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Counts its distance from a column that stands on the ground, one block a tick, and falls or breaks beyond six. */
final class ScaffoldingBlock implements BlockBehaviour {
    private static final Property<Integer> DISTANCE = new Property<>("distance");
    private static final int UNSUPPORTED = 7;

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        level.scheduledTicks().schedule(pos, state.type(), 1);
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        level.scheduledTicks().schedule(pos, state.type(), 1);
        return state;
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        int distance = distance(level, pos, state.type());
        boolean bottom = distance > 0 && !level.getBlock(pos, Direction.DOWN).is(state.type());
        BlockState updated = state.with(DISTANCE, distance).with(BOTTOM, bottom);
        if (distance < UNSUPPORTED) {
            level.setBlock(pos, updated, UpdateFlags.NORMAL);
        } else if (state.get(DISTANCE) == UNSUPPORTED) {
            FallingBlock.fall(level, pos, updated);
        } else {
            level.destroyBlock(pos, true);
        }
    }

    @Override
    public boolean canLand(Level level, BlockPos pos, BlockState state) {
        return distance(level, pos, state.type()) < UNSUPPORTED;
    }

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        // In the game it is solid only from above. Here its frame would stop an entity that rises or moves across.
        if (entity.velocity().y() > 0 || GameMath.horizontalLengthSquared(entity.velocity()) > 0) {
            level.notModelled(pos, "an entity would pass through scaffolding");
        }
    }

    private static int distance(Level level, BlockPos pos, BlockType scaffolding) {
        BlockState below = level.getBlock(pos, Direction.DOWN);
        if (!below.is(scaffolding) && level.isSturdy(Direction.DOWN.of(pos), Direction.UP, SupportType.FULL)) {
            return 0;
        }
        int distance = below.is(scaffolding) ? below.get(DISTANCE) : UNSUPPORTED;
        for (Direction side : Direction.HORIZONTAL) {
            BlockState beside = level.getBlock(pos, side);
            if (beside.is(scaffolding)) {
                distance = Math.min(distance, beside.get(DISTANCE) + 1);
            }
        }
        return distance;
    }
}
