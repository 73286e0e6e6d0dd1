package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** A wall's arms and post depend on its neighbours and on the block above, so changes run down a column at once. */
final class WallBlock implements BlockBehaviour {
    private static final Property<Boolean> POST = Property.side(Direction.UP);
    private static final String NONE = "none";
    private static final String TALL = "tall";

    /** How many sixteenths an arm reaches from the middle of the cell. */
    private static final int ARM = 7;

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (side == Direction.DOWN) {
            return state;
        }
        BlockPos top = Direction.UP.of(pos);
        BlockState above = level.getBlock(top);
        Shape cover = Behaviours.of(above).collisionShape(level, top, above, null);
        BlockState wall = state;
        for (Direction arm : Direction.HORIZONTAL) {
            boolean joined = arm == side ? joins(level, pos, side, neighbour) : !is(state, arm, NONE);
            wall = wall.with(Property.connection(arm), !joined ? NONE : coversArm(cover, arm) ? TALL : "low");
        }
        return wall.with(POST, needsPost(wall, above, cover));
    }

    private static boolean joins(Level level, BlockPos pos, Direction side, BlockState neighbour) {
        return neighbour.type().isIn("walls")
                || CrossCollisionBlock.isPane(neighbour.type())
                || CrossCollisionBlock.meetsGate(neighbour, side)
                || CrossCollisionBlock.meetsFace(level, pos, side);
    }

    private static boolean coversArm(Shape cover, Direction arm) {
        Vec3 tip = arm.times(ARM);
        return cover.isSturdy(Direction.DOWN, SupportType.CENTRE)
                && cover.covers(Direction.DOWN, 8 + (int) tip.z(), 8 + (int) tip.x());
    }

    private static boolean needsPost(BlockState wall, BlockState above, Shape cover) {
        boolean lone = Direction.HORIZONTAL.stream().allMatch(arm -> is(wall, arm, NONE));
        boolean asymmetric =
                Direction.HORIZONTAL.stream().anyMatch(arm -> is(wall, arm, NONE) != is(wall, arm.opposite(), NONE));
        if (lone || asymmetric || (above.type().isIn("walls") && above.get(POST))) {
            return true;
        }
        boolean tallThrough =
                Direction.HORIZONTAL.stream().anyMatch(arm -> is(wall, arm, TALL) && is(wall, arm.opposite(), TALL));
        return !tallThrough
                && (above.type().isIn("wall_post_override") || cover.isSturdy(Direction.DOWN, SupportType.CENTRE));
    }

    private static boolean is(BlockState wall, Direction arm, String height) {
        return wall.get(Property.connection(arm)).equals(height);
    }
}
