package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.BlockState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A helper for {@code setblock} and {@code fill}: it sends neighbour updates only after the last write. */
public final class BlockEdit {
    private final Level level;
    private final boolean strict;
    private final List<Replaced> replaced = new ArrayList<>();

    /** A {@code strict} edit sends no updates at all. */
    public BlockEdit(Level level, boolean strict) {
        this.level = level;
        this.strict = strict;
    }

    /** Writes one block, and tells whether it or its data changed. */
    public boolean set(BlockPos pos, BlockInput input) {
        input.nbt().ifPresent(nbt -> level.blockEntities().check(input.state(), nbt));
        BlockState old = level.getBlock(pos);
        boolean changed = level.setBlock(
                pos,
                stateFor(pos, input),
                strict ? UpdateFlags.SILENT : UpdateFlags.SHAPES_ONLY | UpdateFlags.NO_SPILL);
        if (input.nbt().isPresent() && level.getBlock(pos).is(input.state().type())) {
            Optional<CompoundTag> before = level.blockData(pos);
            level.blockEntities().load(pos, input.nbt().get());
            changed |= !level.blockData(pos).equals(before);
        }
        if (changed && !strict) {
            replaced.add(new Replaced(pos, old));
        }
        return changed;
    }

    /** Sends the neighbour updates. */
    public void finish() {
        replaced.forEach(change -> updateNeighbors(level, change.pos(), change.old()));
        replaced.clear();
    }

    /** Tells the neighbours of a cell that a command has replaced the block {@code old} there. */
    public static void updateNeighbors(Level level, BlockPos pos, BlockState old) {
        BlockState state = level.getBlock(pos);
        if (!old.is(state.type())) {
            Behaviours.of(old).affectNeighborsAfterRemoval(level, pos, old, false);
        }
        level.updates().around(pos, state.type());
        if (Behaviours.of(state) instanceof HasAnalogOutput) {
            level.updates().comparators(pos, state.type());
        }
    }

    private BlockState stateFor(BlockPos pos, BlockInput input) {
        BlockState fitted = strict ? input.state() : level.updates().fitted(pos, input.state());
        return fitted.is(input.state().type()) ? fitted.with(input.named()) : input.state();
    }

    private record Replaced(BlockPos pos, BlockState old) {}
}
