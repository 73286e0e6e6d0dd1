package net.minecraft.world.ticks;

import java.util.List;
import java.util.stream.Stream;

public record LevelChunkTicks<T>(List<ScheduledTick<T>> ticks) {
    public Stream<ScheduledTick<T>> getAll() {
        return ticks.stream();
    }
}
