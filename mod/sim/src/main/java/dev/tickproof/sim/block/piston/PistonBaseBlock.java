package dev.tickproof.sim.block.piston;

import static dev.tickproof.sim.data.Property.EXTENDED;
import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.TYPE;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.Optional;

/** A piston's base. It checks its power only when placed or updated, and moves in a block event. */
public final class PistonBaseBlock implements BlockBehaviour {
    private static final int EXTEND = 0;
    private static final int RETRACT = 1;
    private static final int RETRACT_SHORT = 2;

    static boolean is(BlockState state) {
        return state.is(Blocks.PISTON) || state.is(Blocks.STICKY_PISTON);
    }

    /** The head or the moving part that belongs to a base. */
    static BlockState part(BlockType part, BlockState base) {
        return part.defaultState()
                .with(FACING, base.get(FACING))
                .with(TYPE, base.is(Blocks.STICKY_PISTON) ? "sticky" : "normal");
    }

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type())) {
            neighborChanged(level, pos, state, state.type());
        }
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        Direction facing = state.get(FACING);
        boolean powered = isPowered(level, pos, facing);
        if (powered == state.get(EXTENDED)) {
            return;
        }
        if (!powered) {
            int action = isCutShort(level, pos, facing) ? RETRACT_SHORT : RETRACT;
            level.blockEvents().add(pos, state.type(), action, facing.ordinal());
        } else if (PistonStructureResolver.find(level, pos, facing, true).isPresent()) {
            level.blockEvents().add(pos, state.type(), EXTEND, facing.ordinal());
        }
    }

    @Override
    public void triggerEvent(Level level, BlockPos pos, BlockState state, int action, int parameter) {
        boolean powered = isPowered(level, pos, state.get(FACING));
        if (action == EXTEND) {
            if (powered && PistonMove.start(level, pos, state, true)) {
                level.setBlock(pos, state.with(EXTENDED, true), UpdateFlags.NORMAL | UpdateFlags.BY_PISTON);
            }
        } else if (powered) {
            level.setBlock(pos, state.with(EXTENDED, true), UpdateFlags.SHAPES_ONLY);
        } else {
            withdrawBase(level, pos, state, Direction.ALL.get(parameter));
            withdrawHead(level, pos, state, action == RETRACT);
        }
    }

    /** Power counts from every side but the front, and from around the cell above (quasi-connectivity). */
    private static boolean isPowered(Level level, BlockPos pos, Direction facing) {
        return level.signals().isPoweredExcept(pos, facing)
                || level.signals().isPoweredExcept(Direction.UP.of(pos), Direction.DOWN);
    }

    private static boolean isCutShort(Level level, BlockPos pos, Direction facing) {
        return outgoing(level, pos, facing)
                .filter(PistonMovingBlockEntity::hasJustStarted)
                .isPresent();
    }

    /** The block two cells ahead, if it is still moving away. */
    private static Optional<PistonMovingBlockEntity> outgoing(Level level, BlockPos pos, Direction facing) {
        return PistonMovingBlockEntity.at(level, facing.of(pos, 2)).filter(moving -> moving.isPushed(facing));
    }

    private static void withdrawBase(Level level, BlockPos pos, BlockState state, Direction facingWhenQueued) {
        Direction facing = state.get(FACING);
        PistonMovingBlockEntity.at(level, facing.of(pos)).ifPresent(PistonMovingBlockEntity::finalTick);
        BlockState moving = part(Blocks.MOVING_PISTON, state);
        level.setBlock(pos, moving, UpdateFlags.NO_SHAPES | UpdateFlags.NO_SPILL);
        BlockState retracted = state.type().defaultState().with(FACING, facingWhenQueued);
        PistonMovingBlockEntity.create(
                level, pos, new PistonMovingBlockEntity.Movement(retracted, facing, false, true));
        level.updates().around(pos, Blocks.MOVING_PISTON);
        level.updates().shapesAround(pos, moving);
    }

    private static void withdrawHead(Level level, BlockPos pos, BlockState state, boolean mayPull) {
        Direction facing = state.get(FACING);
        boolean sticky = state.is(Blocks.STICKY_PISTON);
        Optional<PistonMovingBlockEntity> outgoing = outgoing(level, pos, facing);
        if (sticky && outgoing.isPresent()) {
            outgoing.get().finalTick();
        } else if (sticky && mayPull && PistonStructureResolver.canPull(level, facing.of(pos, 2), facing)) {
            PistonMove.start(level, pos, state, false);
        } else {
            level.removeBlock(facing.of(pos));
        }
    }
}
