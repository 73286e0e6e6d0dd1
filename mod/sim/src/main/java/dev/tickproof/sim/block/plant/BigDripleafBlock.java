package dev.tickproof.sim.block.plant;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.WATERLOGGED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** A leaf that tips over under an entity, unless it is powered. */
final class BigDripleafBlock implements BlockBehaviour {
    static final BlockType LEAF = BlockType.of("big_dripleaf");
    static final BlockType STEM = BlockType.of("big_dripleaf_stem");

    private static final Property<String> TILT = new Property<>("tilt");
    private static final String NONE = "none";
    private static final double TOP = 0.6875;

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (side == Direction.DOWN
                && !neighbour.is(LEAF)
                && !neighbour.is(STEM)
                && !neighbour.type().isIn("supports_big_dripleaf")) {
            return Blocks.AIR;
        }
        return side == Direction.UP && neighbour.is(LEAF)
                ? STEM.defaultState().with(FACING, state.get(FACING)).with(WATERLOGGED, state.get(WATERLOGGED))
                : state;
    }

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        if (state.get(TILT).equals(NONE)
                && entity.isOnGround()
                && entity.position().y() > pos.y() + TOP
                && !level.signals().isPowered(pos)) {
            tilt(level, pos, state, "unstable");
        }
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        String next = switch (state.get(TILT)) {
            case "unstable" -> "partial";
            case "partial" -> "full";
            default -> NONE;
        };
        tilt(level, pos, state, level.signals().isPowered(pos) ? NONE : next);
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (level.signals().isPowered(pos)) {
            tilt(level, pos, state, NONE);
        }
    }

    private static void tilt(Level level, BlockPos pos, BlockState state, String tilt) {
        level.setBlock(pos, state.with(TILT, tilt), UpdateFlags.SHAPES_ONLY);
        if (!tilt.equals(NONE)) {
            level.scheduledTicks().schedule(pos, LEAF, tilt.equals("full") ? 100 : 10);
        }
    }
}
