package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.POWER;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Redstone dust, with the game's {@code DefaultRedstoneWireEvaluator}. Each piece computes its own power, then updates
 * everything within two blocks in an order that depends on its position. Machines rely on that order.
 */
public final class RedStoneWireBlock implements BlockBehaviour {
    private static final Direction[] AROUND = Direction.HORIZONTAL.toArray(Direction[]::new);

    /** The power of a state if it is dust, and otherwise 0. */
    static int powerOf(BlockState state) {
        return state.is(Blocks.REDSTONE_WIRE) ? state.get(POWER) : 0;
    }

    @Override
    public BlockState getStateForPlacement(Level level, BlockPos pos, BlockState state, Direction otherHalf) {
        BlockState cross = state;
        for (Direction side : Direction.HORIZONTAL) {
            cross = cross.with(Property.connection(side), "side");
        }
        return RedstoneWireShape.canLieOn(level, Direction.DOWN.of(pos))
                ? RedstoneWireShape.fit(level, pos, cross)
                : Blocks.AIR;
    }

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type())) {
            updatePowerStrength(level, pos, state);
            level.updates().around(Direction.UP.of(pos), state.type());
            level.updates().around(Direction.DOWN.of(pos), state.type());
            updateAroundLinkedDust(level, pos);
        }
    }

    @Override
    public void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (!byPiston) {
            level.updates().aroundNeighbours(pos, state.type());
            updatePowerStrength(level, pos, state);
            updateAroundLinkedDust(level, pos);
        }
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (RedstoneWireShape.canLieOn(level, Direction.DOWN.of(pos))) {
            updatePowerStrength(level, pos, state);
        } else {
            level.destroyBlock(pos, true);
        }
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return switch (side) {
            case DOWN -> RedstoneWireShape.canLieOn(level, side.of(pos)) ? state : Blocks.AIR;
            case UP -> RedstoneWireShape.fit(level, pos, state);
            default -> RedstoneWireShape.refit(level, pos, state, side);
        };
    }

    @Override
    public void forEachDiagonal(Level level, BlockPos pos, BlockState state, BiConsumer<BlockPos, Direction> target) {
        for (Direction side : Direction.HORIZONTAL) {
            if (RedstoneWireShape.points(state, side)
                    && !level.getBlock(pos, side).is(state.type())) {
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
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        BlockState toggled = RedstoneWireShape.toggle(level, pos, state);
        if (!level.setBlock(pos, toggled, UpdateFlags.NORMAL)) {
            return false;
        }
        for (Direction side : Direction.HORIZONTAL) {
            if (RedstoneWireShape.points(state, side) != RedstoneWireShape.points(toggled, side)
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
        return toward == Direction.DOWN || RedstoneWireShape.wouldPoint(level, pos, state, toward) ? power : 0;
    }

    @Override
    public int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return power(level, pos, state, toward);
    }

    private static void updatePowerStrength(Level level, BlockPos pos, BlockState state) {
        int power = Math.max(level.signals().strongestWithoutDust(pos), strongestDustAround(level, pos) - 1);
        if (power == state.get(POWER)) {
            return;
        }
        if (level.getBlock(pos) == state) {
            level.setBlock(pos, state.with(POWER, power), UpdateFlags.SHAPES_ONLY);
        }
        level.updates().fromDust(pos);
    }

    private static int strongestDustAround(Level level, BlockPos pos) {
        boolean covered = level.getBlock(pos, Direction.UP).conducts();
        int strongest = 0;
        for (Direction side : AROUND) {
            BlockState state = level.getBlock(pos, side);
            strongest = Math.max(strongest, powerOf(state));
            if (!state.conducts() || !covered) {
                strongest = Math.max(strongest, powerOf(level.getBlock(step(side.of(pos), state))));
            }
        }
        return strongest;
    }

    /** The diagonal cell where dust could connect: above the neighbour if that conducts, and otherwise below it. */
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
