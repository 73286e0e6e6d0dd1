package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.POWER;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.Write;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Redstone dust. Each piece works out only its own power and then updates everything within two cells, in an order that
 * depends on where it is. That is slow, but machines are built on it.
 */
public final class Dust implements Behaviour {
    private static final Direction[] AROUND = Direction.HORIZONTAL.toArray(Direction[]::new);

    /** The power of a state if it is dust, and otherwise 0. */
    static int powerOf(BlockState state) {
        return state.is(Blocks.REDSTONE_WIRE) ? state.get(POWER) : 0;
    }

    @Override
    public void placed(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type())) {
            recompute(level, pos, state);
            level.updates().around(Direction.UP.of(pos), state.type());
            level.updates().around(Direction.DOWN.of(pos), state.type());
            updateAroundLinkedDust(level, pos);
        }
    }

    @Override
    public void removed(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (!byPiston) {
            level.updates().aroundNeighbours(pos, state.type());
            recompute(level, pos, state);
            updateAroundLinkedDust(level, pos);
        }
    }

    @Override
    public void neighbourChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (DustShape.canLieOn(level, Direction.DOWN.of(pos))) {
            recompute(level, pos, state);
        } else {
            level.destroyBlock(pos, true);
        }
    }

    @Override
    public BlockState reshape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return switch (side) {
            case DOWN -> DustShape.canLieOn(level, side.of(pos)) ? state : Blocks.AIR;
            case UP -> DustShape.fit(level, pos, state);
            default -> DustShape.refit(level, pos, state, side);
        };
    }

    @Override
    public void forEachDiagonal(Level level, BlockPos pos, BlockState state, BiConsumer<BlockPos, Direction> target) {
        for (Direction side : Direction.HORIZONTAL) {
            if (DustShape.points(state, side) && !level.getBlock(pos, side).is(state.type())) {
                for (BlockPos step :
                        List.of(side.of(pos).offset(0, -1, 0), side.of(pos).offset(0, 1, 0))) {
                    if (level.getBlock(step).is(state.type())) {
                        target.accept(step, side.opposite());
                    }
                }
            }
        }
    }

    /** A click turns a lone cross into a dot, and back. */
    @Override
    public boolean use(Level level, BlockPos pos, BlockState state, Actor actor) {
        BlockState toggled = DustShape.toggle(level, pos, state);
        if (!level.setBlock(pos, toggled, Write.NORMAL)) {
            return false;
        }
        for (Direction side : Direction.HORIZONTAL) {
            if (DustShape.points(state, side) != DustShape.points(toggled, side)
                    && level.getBlock(pos, side).conducts()) {
                level.updates().aroundExcept(side.of(pos), state.type(), side.opposite());
            }
        }
        return true;
    }

    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        int power = state.get(POWER);
        if (power == 0 || toward == Direction.UP) {
            return 0;
        }
        return toward == Direction.DOWN || DustShape.wouldPoint(level, pos, state, toward) ? power : 0;
    }

    @Override
    public int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return power(level, pos, state, toward);
    }

    private static void recompute(Level level, BlockPos pos, BlockState state) {
        int power = Math.max(level.signals().strongestWithoutDust(pos), strongestDustAround(level, pos) - 1);
        if (power == state.get(POWER)) {
            return;
        }
        if (level.getBlock(pos) == state) {
            level.setBlock(pos, state.with(POWER, power), Write.SHAPES_ONLY);
        }
        level.updates().fromDust(pos);
    }

    private static int strongestDustAround(Level level, BlockPos pos) {
        boolean roofed = level.getBlock(pos, Direction.UP).conducts();
        int strongest = 0;
        for (Direction side : AROUND) {
            BlockState state = level.getBlock(pos, side);
            strongest = Math.max(strongest, powerOf(state));
            if (!state.conducts() || !roofed) {
                strongest = Math.max(strongest, powerOf(level.getBlock(step(side.of(pos), state))));
            }
        }
        return strongest;
    }

    /** Where dust could go on from a neighbouring cell: over a conductor, or else down past it. */
    private static BlockPos step(BlockPos beside, BlockState state) {
        return beside.offset(0, state.conducts() ? 1 : -1, 0);
    }

    private static void updateAroundLinkedDust(Level level, BlockPos pos) {
        for (Direction side : Direction.HORIZONTAL) {
            updateAroundDust(level, side.of(pos));
        }
        for (Direction side : Direction.HORIZONTAL) {
            updateAroundDust(level, step(side.of(pos), level.getBlock(pos, side)));
        }
    }

    private static void updateAroundDust(Level level, BlockPos pos) {
        if (level.getBlock(pos).is(Blocks.REDSTONE_WIRE)) {
            level.updates().around(pos, Blocks.REDSTONE_WIRE);
            level.updates().aroundNeighbours(pos, Blocks.REDSTONE_WIRE);
        }
    }
}
