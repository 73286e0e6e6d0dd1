package net.minecraft.world.ticks;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.levelgen.structure.BoundingBox;

public class LevelTicks<T> {
    private final List<ScheduledTick<T>> ticks = new ArrayList<>();
    private final Long2ObjectMap<LevelChunkTicks<T>> allContainers =
            new Long2ObjectOpenHashMap<>(Map.of(0L, new LevelChunkTicks<>(ticks)));

    public void schedule(ScheduledTick<T> tick) {
        if (!hasScheduledTick(tick.pos(), tick.type())) {
            ticks.add(tick);
        }
    }

    public boolean hasScheduledTick(BlockPos pos, T type) {
        return ticks.stream().anyMatch(tick -> tick.pos().equals(pos));
    }

    public void clearArea(BoundingBox box) {
        ticks.removeIf(tick -> box.isInside(tick.pos()));
    }

    public List<ScheduledTick<T>> takeDue(long time) {
        List<ScheduledTick<T>> due =
                ticks.stream().filter(tick -> tick.triggerTick() <= time).toList();
        ticks.removeAll(due);
        return due;
    }
}
