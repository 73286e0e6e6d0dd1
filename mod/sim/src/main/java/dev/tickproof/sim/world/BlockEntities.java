package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.TickingBlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Storable;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A world's block entities, ticked in order of creation as in the game's {@code Level.tickBlockEntities}. */
public final class BlockEntities {
    private final Level level;
    private final Map<BlockPos, BlockEntity> byCell = new LinkedHashMap<>();
    private final Set<BlockEntity> ticking = new LinkedHashSet<>();
    private boolean changed;

    BlockEntities(Level level) {
        this.level = level;
    }

    /** The block entity in a cell, or null. */
    public BlockEntity get(BlockPos pos) {
        return byCell.get(pos);
    }

    /** All of them, in order of creation. */
    public Collection<BlockEntity> all() {
        return Collections.unmodifiableCollection(byCell.values());
    }

    public void add(BlockEntity entity) {
        remove(entity.pos());
        byCell.put(entity.pos(), entity);
        if (entity instanceof Vibrations.Listener listener) {
            level.vibrations().add(entity.pos(), listener);
        }
        level.hooks().blockDataChanged(level, entity.pos());
        if (entity instanceof TickingBlockEntity) {
            ticking.add(entity);
            markChanged();
        }
    }

    public void remove(BlockPos pos) {
        ticking.remove(byCell.remove(pos));
        level.vibrations().remove(pos);
    }

    /** Call this when a block, container or entity changes. Block entities skip their ticks until something does. */
    public void markChanged() {
        changed = true;
    }

    /** Loads data into the block entity of a cell, creating it if it is missing. Sends no updates. */
    public void load(BlockPos pos, CompoundTag nbt) {
        BlockState state = level.getBlock(pos);
        if (state.type().hasBlockEntity()) {
            if (get(pos) == null) {
                add(Behaviours.of(state).newBlockEntity(level, pos, state));
            }
            get(pos).load(nbt);
            level.hooks().blockDataChanged(level, pos);
            markChanged();
        }
    }

    /** Refuses data that a block could not load, before anything is changed. */
    public void check(BlockState state, CompoundTag nbt) {
        if (state.type().hasBlockEntity()) {
            Behaviours.of(state)
                    .newBlockEntity(level, new BlockPos(0, 0, 0), state)
                    .load(Storable.require(nbt));
        }
    }

    /** Gives a newly written block its block entity. A moving block gets its own from the piston. */
    void provide(BlockPos pos) {
        BlockState state = level.getBlock(pos);
        if (get(pos) == null && state.type().hasBlockEntity() && !state.is(Blocks.MOVING_PISTON)) {
            add(Behaviours.of(state).newBlockEntity(level, pos, state));
        }
    }

    void tick() {
        if (!changed) {
            return;
        }
        changed = false;
        for (BlockEntity entity : List.copyOf(ticking)) {
            if (ticking.contains(entity) && level.chunks().ticksBlocksAt(entity.pos())) {
                tick(entity.pos(), (TickingBlockEntity) entity);
            }
        }
    }

    private void tick(BlockPos pos, TickingBlockEntity entity) {
        level.hooks().enterBlockEntityTick(level, pos);
        try {
            if (entity.tick()) {
                markChanged();
            }
        } finally {
            level.hooks().leave();
        }
    }
}
