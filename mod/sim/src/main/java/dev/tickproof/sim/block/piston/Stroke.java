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
import dev.tickproof.sim.world.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The start of a piston's move: its load is turned into moving blocks, and only then do neighbours hear of it. */
final class Stroke {
    private final Level level;
    private final Load load;
    private final Direction facing;
    private final boolean extending;
    private final Map<BlockPos, BlockState> before = new HashMap<>();

    private Stroke(Level level, Load load, Direction facing, boolean extending) {
        this.level = level;
        this.load = load;
        this.facing = facing;
        this.extending = extending;
    }

    /** False if the load cannot be moved. */
    static boolean start(Level level, BlockPos pos, BlockState base, boolean extending) {
        Direction facing = base.get(FACING);
        BlockPos arm = facing.of(pos);
        if (!extending && level.getBlock(arm).is(Blocks.PISTON_HEAD)) {
            level.setBlock(arm, Blocks.AIR, Write.NO_SHAPES);
        }
        Optional<Load> load = Load.find(level, pos, facing, extending);
        load.ifPresent(found -> new Stroke(level, found, facing, extending).run(arm, base));
        return load.isPresent();
    }

    private void run(BlockPos arm, BlockState base) {
        load.moved().forEach(pos -> before.put(pos, level.getBlock(pos)));
        load.broken().reversed().forEach(this::breakQuietly);
        List<BlockPos> vacated = new ArrayList<>(load.moved());
        BlockState placeholder = Blocks.MOVING_PISTON.defaultState().with(FACING, facing);
        for (BlockPos source : load.moved().reversed()) {
            BlockPos destination = load.motion().of(source);
            vacated.remove(destination);
            launch(destination, placeholder, new Cargo.Trip(before.get(source), facing, extending, false));
        }
        if (extending) {
            vacated.remove(arm);
            launch(
                    arm,
                    Piston.part(Blocks.MOVING_PISTON, base),
                    new Cargo.Trip(Piston.part(Blocks.PISTON_HEAD, base), facing, true, true));
        }
        vacate(vacated);
        announce(arm);
    }

    private void breakQuietly(BlockPos pos) {
        BlockState state = level.getBlock(pos);
        before.putIfAbsent(pos, state);
        Drops.ofBlock(level, pos, state);
        level.setBlock(pos, Blocks.AIR, Write.NO_SHAPES);
    }

    private void launch(BlockPos pos, BlockState placeholder, Cargo.Trip trip) {
        level.setBlock(pos, placeholder, Write.BY_PISTON | Write.NO_SPILL);
        Cargo.launch(level, pos, trip);
    }

    private void vacate(List<BlockPos> cells) {
        HashOrder.sort(cells);
        for (BlockPos pos : cells) {
            level.setBlock(pos, Blocks.AIR, Write.BY_PISTON | Write.NO_SHAPES);
        }
        for (BlockPos pos : cells) {
            level.updates().diagonalShapes(pos, before.get(pos));
            level.updates().shapesAround(pos, Blocks.AIR);
        }
    }

    private void announce(BlockPos arm) {
        for (BlockPos pos : load.broken().reversed()) {
            BlockState state = before.get(pos);
            Behaviours.of(state).removed(level, pos, state, false);
            level.updates().diagonalShapes(pos, state);
            level.updates().around(pos, state.type());
        }
        for (BlockPos pos : load.moved().reversed()) {
            level.updates().around(pos, before.get(pos).type());
        }
        if (extending) {
            level.updates().around(arm, Blocks.PISTON_HEAD);
        }
    }
}
