package dev.tickproof.sim.block.piston;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.HashOrder;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The game's {@code PistonBaseBlock.moveBlocks}: turns blocks into moving blocks, then updates neighbours. */
final class PistonMove {
    private final Level level;
    private final PistonStructureResolver structure;
    private final Direction facing;
    private final boolean extending;
    private final Map<BlockPos, BlockState> before = new HashMap<>();

    private PistonMove(Level level, PistonStructureResolver structure, Direction facing, boolean extending) {
        this.level = level;
        this.structure = structure;
        this.facing = facing;
        this.extending = extending;
    }

    /** False if the blocks cannot be moved. */
    static boolean start(Level level, BlockPos pos, BlockState base, boolean extending) {
        Direction facing = base.get(FACING);
        BlockPos arm = facing.of(pos);
        if (!extending && level.getBlock(arm).is(Blocks.PISTON_HEAD)) {
            level.setBlock(arm, Blocks.AIR, UpdateFlags.NO_SHAPES);
        }
        Optional<PistonStructureResolver> structure = PistonStructureResolver.find(level, pos, facing, extending);
        structure.ifPresent(found -> new PistonMove(level, found, facing, extending).run(arm, base));
        return structure.isPresent();
    }

    private void run(BlockPos arm, BlockState base) {
        structure.moved().forEach(pos -> before.put(pos, level.getBlock(pos)));
        structure.broken().reversed().forEach(this::breakWithoutUpdates);
        List<BlockPos> vacated = new ArrayList<>(structure.moved());
        BlockState placeholder = Blocks.MOVING_PISTON.defaultState().with(FACING, facing);
        for (BlockPos source : structure.moved().reversed()) {
            BlockPos destination = structure.motion().of(source);
            vacated.remove(destination);
            placeMoving(
                    destination,
                    placeholder,
                    new PistonMovingBlockEntity.Movement(before.get(source), facing, extending, false));
        }
        if (extending) {
            vacated.remove(arm);
            placeMoving(
                    arm,
                    PistonBaseBlock.part(Blocks.MOVING_PISTON, base),
                    new PistonMovingBlockEntity.Movement(
                            PistonBaseBlock.part(Blocks.PISTON_HEAD, base), facing, true, true));
        }
        clearCells(vacated);
        updateNeighbors(arm);
    }

    private void breakWithoutUpdates(BlockPos pos) {
        BlockState state = level.getBlock(pos);
        before.putIfAbsent(pos, state);
        Drops.ofBlock(level, pos, state);
        level.setBlock(pos, Blocks.AIR, UpdateFlags.NO_SHAPES);
    }

    private void placeMoving(BlockPos pos, BlockState placeholder, PistonMovingBlockEntity.Movement movement) {
        level.setBlock(pos, placeholder, UpdateFlags.BY_PISTON | UpdateFlags.NO_SPILL);
        PistonMovingBlockEntity.create(level, pos, movement);
    }

    private void clearCells(List<BlockPos> cells) {
        HashOrder.sort(cells);
        for (BlockPos pos : cells) {
            level.setBlock(pos, Blocks.AIR, UpdateFlags.BY_PISTON | UpdateFlags.NO_SHAPES);
        }
        for (BlockPos pos : cells) {
            level.updates().diagonalShapes(pos, before.get(pos));
            level.updates().shapesAround(pos, Blocks.AIR);
        }
    }

    private void updateNeighbors(BlockPos arm) {
        for (BlockPos pos : structure.broken().reversed()) {
            BlockState state = before.get(pos);
            Behaviours.of(state).affectNeighborsAfterRemoval(level, pos, state, false);
            level.updates().diagonalShapes(pos, state);
            level.updates().around(pos, state.type());
        }
        for (BlockPos pos : structure.moved().reversed()) {
            level.updates().around(pos, before.get(pos).type());
        }
        if (extending) {
            level.updates().around(arm, Blocks.PISTON_HEAD);
        }
    }
}
