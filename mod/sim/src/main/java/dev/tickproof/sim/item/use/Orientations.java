package dev.tickproof.sim.item.use;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.HALF;
import static dev.tickproof.sim.data.Property.SHAPE;
import static dev.tickproof.sim.data.Property.TYPE;

import dev.tickproof.sim.data.Axis;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.data.SupportType;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Which way a block faces when a player places it: that part of each block's {@code getStateForPlacement}. */
final class Orientations {
    private static final Property<String> AXIS = new Property<>("axis");
    private static final Property<String> FACE = new Property<>("face");
    private static final Property<String> HINGE = new Property<>("hinge");
    private static final Property<String> ATTACHMENT = new Property<>("attachment");
    private static final Property<String> ORIENTATION = new Property<>("orientation");
    private static final Property<Boolean> HANGING = new Property<>("hanging");
    private static final Property<Integer> ROTATION = new Property<>("rotation");

    private static final String FACE_AWAY = ".*(_bed|_fence_gate|campfire)|calibrated_sculk_sensor|decorated_pot";
    private static final String POINT_OUT_OF_FACE = ".*(shulker_box|_rod|amethyst_bud|amethyst_cluster)";
    private static final String COVER_FACES = "glow_lichen|resin_clump|sculk_vein|vine";

    private Orientations() {}

    /** The states to try, in order, until one can stay where it is. */
    static Stream<BlockState> of(BlockPlaceContext context, BlockType type) {
        BlockState state = type.defaultState();
        String onWall = type.id().replaceFirst("(torch|sign|banner|skull|head|fan)$", "wall_$1");
        if (!onWall.equals(type.id()) && GameData.get().blockIds().contains(onWall)) {
            return standingOrOnWall(context, state, BlockType.of(onWall).defaultState());
        }
        if (type.has(FACE)) {
            return context.supportSides()
                    .map(side -> side.isHorizontal()
                            ? state.with(FACE, "wall").with(FACING, side.opposite())
                            : state.with(FACE, side == Direction.UP ? "ceiling" : "floor")
                                    .with(FACING, context.heading()));
        }
        if (type.isIn("lanterns")) {
            return context.supportSides()
                    .filter(side -> !side.isHorizontal())
                    .map(side -> state.with(HANGING, side == Direction.UP));
        }
        if (type.name().matches(COVER_FACES)) {
            return context.supportSides().map(Property::side).filter(type::has).map(side -> state.with(side, true));
        }
        Stream<Direction> walls = context.supportSides().filter(Direction::isHorizontal);
        return switch (type.name()) {
            case "ladder", "tripwire_hook" -> walls.map(side -> state.with(FACING, side.opposite()));
            case "cocoa" -> walls.map(side -> state.with(FACING, side));
            default -> Stream.of(turned(context, state));
        };
    }

    /** The game's {@code StandingAndWallBlockItem}. A head needs no support, but only goes on a wall that is there. */
    private static Stream<BlockState> standingOrOnWall(
            BlockPlaceContext context, BlockState standing, BlockState onWall) {
        boolean head = standing.type().blockEntity().equals("minecraft:skull");
        int sixteenths = Math.round((context.click().actor().yaw() + (head ? 0 : 180)) / 22.5f) & 15;
        BlockState turned = standing.type().has(ROTATION) ? standing.with(ROTATION, sixteenths) : standing;
        List<Direction> sides =
                context.supportSides().filter(side -> side != Direction.UP).toList();
        Stream<BlockState> walls = sides.stream()
                .filter(side -> side.isHorizontal()
                        && !context.level().getBlock(context.pos(), side).type().isReplaceable())
                .map(side -> onWall.with(FACING, side.opposite()));
        return sides.getFirst() == Direction.DOWN
                ? Stream.concat(Stream.of(turned), walls)
                : Stream.concat(walls, Stream.of(turned));
    }

    private static BlockState turned(BlockPlaceContext context, BlockState state) {
        BlockType type = state.type();
        String half = context.isUpperHalf() ? "top" : "bottom";
        if (type.isIn("slabs")) {
            return state.with(TYPE, half);
        }
        if (type.isIn("stairs")) {
            return state.with(FACING, context.heading()).with(HALF, half);
        }
        if (type.isIn("trapdoors")) {
            return context.face().isHorizontal() && !context.replacesClicked()
                    ? state.with(FACING, context.face()).with(HALF, half)
                    : state.with(FACING, context.heading().opposite())
                            .with(HALF, context.face() == Direction.UP ? "bottom" : "top");
        }
        if (type.isIn("doors")) {
            return state.with(FACING, context.heading()).with(HINGE, hasRightHinge(context) ? "right" : "left");
        }
        if (type.isIn("rails")) {
            return state.with(SHAPE, context.heading().axis() == Axis.X ? "east_west" : "north_south");
        }
        if (type.has(AXIS)) {
            return state.with(AXIS, context.face().axis().name().toLowerCase(Locale.ROOT));
        }
        if (type.has(ORIENTATION)) {
            Direction front = context.lookingDirections().getFirst().opposite();
            Direction top = front.isHorizontal()
                    ? Direction.UP
                    : front == Direction.UP
                            ? context.heading()
                            : context.heading().opposite();
            return state.with(ORIENTATION, front + "_" + top);
        }
        if (type.has(ATTACHMENT)) {
            return bell(context, state);
        }
        return type.has(FACING) ? state.with(FACING, facing(context, type)) : state;
    }

    private static Direction facing(BlockPlaceContext context, BlockType type) {
        Direction face = context.face();
        Direction gaze = context.lookingDirections().getFirst();
        if (type.name().matches(POINT_OUT_OF_FACE)) {
            BlockState behind = context.level().getBlock(context.pos(), face.opposite());
            return type.name().equals("end_rod")
                            && behind == type.defaultState().with(FACING, face)
                    ? face.opposite()
                    : face;
        }
        if (type.isIn("anvil")) {
            return context.heading().clockwise();
        }
        return switch (type.name()) {
            case "hopper" -> face.isHorizontal() ? face.opposite() : Direction.DOWN;
            case "observer" -> gaze;
            case "barrel", "dispenser", "dropper", "piston", "sticky_piston" -> gaze.opposite();
            default ->
                type.name().matches(FACE_AWAY)
                        ? context.heading()
                        : context.heading().opposite();
        };
    }

    private static BlockState bell(BlockPlaceContext context, BlockState state) {
        Direction face = context.face();
        if (!face.isHorizontal()) {
            return state.with(ATTACHMENT, face == Direction.UP ? "floor" : "ceiling")
                    .with(FACING, context.heading());
        }
        boolean between = context.level().isSturdy(face.of(context.pos()), face.opposite(), SupportType.FULL);
        return state.with(ATTACHMENT, between ? "double_wall" : "single_wall").with(FACING, face.opposite());
    }

    /** A door mirrors one beside it. Otherwise it hinges on the side with more blocks, or else on the clicked side. */
    private static boolean hasRightHinge(BlockPlaceContext context) {
        Direction right = context.heading().clockwise();
        int balance = cubes(context, right) - cubes(context, right.opposite());
        boolean doorOnLeft = hasDoor(context, right.opposite());
        boolean doorOnRight = hasDoor(context, right);
        if (balance > 0 || (doorOnLeft && !doorOnRight)) {
            return true;
        }
        return balance == 0
                && doorOnLeft == doorOnRight
                && GameMath.dot(context.click().point().subtract(context.pos().centre()), right.times(1)) > 0;
    }

    private static int cubes(BlockPlaceContext context, Direction side) {
        return (int) Stream.of(context.pos(), Direction.UP.of(context.pos()))
                .filter(pos -> context.level().getBlock(pos, side).collision().isCube())
                .count();
    }

    private static boolean hasDoor(BlockPlaceContext context, Direction side) {
        BlockState state = context.level().getBlock(context.pos(), side);
        return state.type().isIn("doors") && state.get(HALF).equals("lower");
    }
}
