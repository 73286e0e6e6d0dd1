package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.ArrayList;
import java.util.List;

/** Two hooks that face each other across unbroken string are attached, and give power while the string is touched. */
public final class TripWireHookBlock extends SwitchBlock {
    /** The furthest that the other hook may be. */
    static final int REACH = 41;

    static final int RECHECK_DELAY = 10;

    private static final BlockType HOOK = BlockType.of("tripwire_hook");
    private static final Property<Boolean> ATTACHED = new Property<>("attached");
    private static final Property<Boolean> DISARMED = new Property<>("disarmed");

    static boolean faces(BlockState state, Direction way) {
        return state.is(HOOK) && state.get(FACING) == way;
    }

    /** Recalculates a hook as if the string at a distance from it had the given state, even if it has been broken. */
    static void stringChanged(Level level, BlockPos pos, int distance, BlockState string) {
        BlockState hook = level.getBlock(pos);
        List<BlockState> line = line(level, pos, hook);
        line.set(distance - 1, string);
        level.scheduledTicks().schedule(pos, HOOK, RECHECK_DELAY);
        calculateState(level, pos, hook, line, !string.get(DISARMED), Own.WRITE_AND_UPDATE);
    }

    @Override
    public void setPlacedBy(Level level, BlockPos pos, BlockState state) {
        calculateState(level, pos, state, line(level, pos, state), true, Own.WRITE);
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        calculateState(level, pos, state, line(level, pos, state), true, Own.WRITE_AND_UPDATE);
    }

    @Override
    public void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (!byPiston && (state.get(ATTACHED) || state.get(POWERED))) {
            calculateState(level, pos, state, line(level, pos, state), false, Own.REMOVED);
        }
        super.affectNeighborsAfterRemoval(level, pos, state, byPiston);
    }

    /** The blocks in front of a hook, up to the next hook or the end of its reach. */
    private static List<BlockState> line(Level level, BlockPos pos, BlockState hook) {
        List<BlockState> line = new ArrayList<>();
        do {
            line.add(level.getBlock(hook.get(FACING).of(pos, line.size() + 1)));
        } while (line.size() < REACH && !line.getLast().is(HOOK));
        return line;
    }

    private static void calculateState(
            Level level, BlockPos pos, BlockState hook, List<BlockState> line, boolean mayAttach, Own own) {
        Direction way = hook.get(FACING);
        boolean paired = faces(line.getLast(), way.opposite());
        List<BlockState> between = paired ? line.subList(0, line.size() - 1) : List.of();
        boolean attached =
                mayAttach && !between.isEmpty() && between.stream().allMatch(state -> state.is(TripWireBlock.STRING));
        boolean powered = attached && between.stream().anyMatch(string -> string.get(POWERED) && !string.get(DISARMED));
        BlockState result = hook.with(ATTACHED, attached).with(POWERED, powered);
        if (paired) {
            write(level, way.of(pos, line.size()), result.with(FACING, way.opposite()), true);
        }
        if (own != Own.REMOVED && level.getBlock(pos).is(HOOK)) {
            write(level, pos, result, own == Own.WRITE_AND_UPDATE);
        }
        for (int index = 0; index < between.size() && attached != hook.get(ATTACHED); index++) {
            BlockPos cell = way.of(pos, index + 1);
            if (between.get(index).is(TripWireBlock.STRING)
                    && level.getBlock(cell).is(TripWireBlock.STRING)) {
                level.setBlock(cell, between.get(index).with(ATTACHED, attached), UpdateFlags.NORMAL);
            }
        }
    }

    private static void write(Level level, BlockPos pos, BlockState hook, boolean updatesOutputs) {
        level.setBlock(pos, hook, UpdateFlags.NORMAL);
        if (updatesOutputs) {
            ((SwitchBlock) Behaviours.of(hook)).updateOutputs(level, pos, hook);
        }
    }

    /** What a calculation does to the hook that it starts from. */
    private enum Own {
        REMOVED,
        WRITE,
        WRITE_AND_UPDATE
    }
}
