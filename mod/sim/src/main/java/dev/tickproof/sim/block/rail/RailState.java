package dev.tickproof.sim.block.rail;

import static dev.tickproof.sim.data.Property.SHAPE;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Works out a rail's shape from the rails around it, and connects them to it. */
final class RailState {
    private static final List<RailShape> CURVES_UNPOWERED =
            List.of(RailShape.SOUTH_EAST, RailShape.SOUTH_WEST, RailShape.NORTH_EAST, RailShape.NORTH_WEST);
    private static final int[] HEIGHTS = {0, 1, -1};

    private final Level level;
    private final BlockPos pos;
    private final BlockState state;
    private final List<BlockPos> links;

    RailState(Level level, BlockPos pos, BlockState state) {
        this.level = level;
        this.pos = pos;
        this.state = state;
        links = new ArrayList<>(ends(pos, RailShape.of(state)));
    }

    /** The cells that a track's ends lead to, in the order in which the game visits them. */
    static List<BlockPos> ends(BlockPos pos, RailShape track) {
        List<BlockPos> ends = List.of(track.beyond(pos, track.first()), track.beyond(pos, track.second()));
        return track.isCurve() ? ends.reversed() : ends;
    }

    long railsAround() {
        return Direction.HORIZONTAL.stream()
                .filter(side -> near(side.of(pos)).isPresent())
                .count();
    }

    /** Connects this rail and those neighbours that have a free end. Returns its new state. */
    BlockState place(boolean isNew) {
        Set<Direction> open =
                sides(side -> near(side.of(pos)).filter(this::canConnectTo).isPresent());
        RailShape track = sloped(choose(open));
        BlockState placed = state.with(SHAPE, track.value());
        if (isNew || level.getBlock(pos) != placed) {
            level.setBlock(pos, placed, UpdateFlags.NORMAL);
            for (BlockPos end : ends(pos, track)) {
                near(end).filter(this::canConnectTo).ifPresent(other -> other.connectTo(pos));
            }
        }
        return placed;
    }

    private RailShape choose(Set<Direction> open) {
        Optional<RailShape> curve = curve(open, level.signals().isPowered(pos));
        if (curve.isPresent()) {
            return curve.get();
        }
        boolean alongZ = open.contains(Direction.NORTH) || open.contains(Direction.SOUTH);
        boolean alongX = open.contains(Direction.WEST) || open.contains(Direction.EAST);
        if (!alongX && !alongZ) {
            return null;
        }
        return alongX && alongZ ? RailShape.of(state) : alongX ? RailShape.EAST_WEST : RailShape.NORTH_SOUTH;
    }

    private Optional<RailShape> curve(Set<Direction> open, boolean powered) {
        return (powered ? CURVES_UNPOWERED.reversed() : CURVES_UNPOWERED)
                .stream()
                        .filter(curve -> BaseRailBlock.canCurve(state)
                                && open.contains(curve.first())
                                && open.contains(curve.second()))
                        .findFirst();
    }

    /** Makes a straight rail a slope if the next rail is one block higher. Null keeps the current shape. */
    private RailShape sloped(RailShape track) {
        return switch (track) {
            case null -> RailShape.of(state);
            case NORTH_SOUTH ->
                climbing(RailShape.ASCENDING_SOUTH)
                        .or(() -> climbing(RailShape.ASCENDING_NORTH))
                        .orElse(track);
            case EAST_WEST ->
                climbing(RailShape.ASCENDING_WEST)
                        .or(() -> climbing(RailShape.ASCENDING_EAST))
                        .orElse(track);
            default -> track;
        };
    }

    private Optional<RailShape> climbing(RailShape slope) {
        return BaseRailBlock.is(level.getBlock(slope.beyond(pos, slope.uphill())))
                ? Optional.of(slope)
                : Optional.empty();
    }

    private void connectTo(BlockPos other) {
        links.add(other);
        Set<Direction> linked = sides(side -> leadsTo(side.of(pos)));
        boolean alongX = linked.contains(Direction.WEST) || linked.contains(Direction.EAST);
        RailShape track = curve(linked, false).orElse(alongX ? RailShape.EAST_WEST : RailShape.NORTH_SOUTH);
        level.setBlock(pos, state.with(SHAPE, sloped(track).value()), UpdateFlags.NORMAL);
    }

    /** Whether another rail already leads here, or has a free end. */
    private boolean canConnectTo(RailState other) {
        other.links.removeIf(
                link -> near(link).filter(far -> far.leadsTo(other.pos)).isEmpty());
        return other.leadsTo(pos) || other.links.size() < 2;
    }

    private boolean leadsTo(BlockPos column) {
        return links.stream().anyMatch(link -> link.x() == column.x() && link.z() == column.z());
    }

    /** The rail in a cell, or else just above or below it. */
    private Optional<RailState> near(BlockPos cell) {
        for (int height : HEIGHTS) {
            BlockPos candidate = cell.offset(0, height, 0);
            if (BaseRailBlock.is(level.getBlock(candidate))) {
                return Optional.of(new RailState(level, candidate, level.getBlock(candidate)));
            }
        }
        return Optional.empty();
    }

    private static Set<Direction> sides(Predicate<Direction> test) {
        return Direction.HORIZONTAL.stream().filter(test).collect(Collectors.toSet());
    }
}
