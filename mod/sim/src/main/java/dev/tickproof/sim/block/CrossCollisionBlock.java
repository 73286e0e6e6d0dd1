package dev.tickproof.sim.block;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;
import java.util.Set;

/** The game's {@code FenceBlock} and {@code IronBarsBlock}: they connect to their own kind and to full faces. */
final class CrossCollisionBlock implements BlockBehaviour {
    private static final Set<String> NEVER_CONNECTS =
            Set.of("barrier", "carved_pumpkin", "jack_o_lantern", "melon", "pumpkin");

    static boolean isPane(BlockType type) {
        return type.isIn("bars") || type.name().endsWith("glass_pane");
    }

    /** Whether the block on one side of a cell offers a full face to connect to. */
    static boolean meetsFace(Level level, BlockPos pos, Direction side) {
        BlockType type = level.getBlock(pos, side).type();
        return level.isSturdy(side.of(pos), side.opposite(), SupportType.FULL)
                && !NEVER_CONNECTS.contains(type.name())
                && !type.isIn("shulker_boxes");
    }

    /** Whether a neighbour is a gate whose post is on this side. */
    static boolean meetsGate(BlockState neighbour, Direction side) {
        return neighbour.type().isIn("fence_gates") && neighbour.get(FACING).axis() != side.axis();
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (!side.isHorizontal()) {
            return state;
        }
        return state.with(Property.side(side), meetsFace(level, pos, side) || joins(state.type(), neighbour, side));
    }

    private static boolean joins(BlockType own, BlockState neighbour, Direction side) {
        BlockType other = neighbour.type();
        if (isPane(own)) {
            return isPane(other) || other.isIn("walls");
        }
        return meetsGate(neighbour, side)
                || (other.isIn("fences") && other.isIn("wooden_fences") == own.isIn("wooden_fences"));
    }
}
