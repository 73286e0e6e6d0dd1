package dev.tickproof.fabric.game;

import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.PendingTick;
import dev.tickproof.core.game.PendingUpdate;
import dev.tickproof.fabric.mixin.required.LevelTicksAccess;
import dev.tickproof.fabric.mixin.required.ServerLevelAccess;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import net.minecraft.core.registries.BuiltInRegistries;
import net.minecraft.resources.Identifier;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.level.levelgen.structure.BoundingBox;
import net.minecraft.world.ticks.LevelChunkTicks;
import net.minecraft.world.ticks.LevelTicks;
import net.minecraft.world.ticks.ScheduledTick;
import net.minecraft.world.ticks.TickPriority;

/** A level's scheduled ticks and block events. Fluid ticks count too: flowing water is not at rest. */
final class PendingUpdates {
    private PendingUpdates() {}

    static List<PendingUpdate> inside(ServerLevel level, Box box) {
        Stream<PendingUpdate> ticks = Stream.concat(scheduled(level.getBlockTicks()), scheduled(level.getFluidTicks()))
                .sorted(Comparator.<ScheduledTick<?>>comparingLong(ScheduledTick::triggerTick)
                        .thenComparingLong(ScheduledTick::subTickOrder))
                .map(tick -> new PendingUpdate(PendingUpdate.Kind.SCHEDULED_TICK, Convert.toCore(tick.pos())));
        Stream<PendingUpdate> events = ((ServerLevelAccess) level)
                .tickproof$blockEvents().stream()
                        .map(event -> new PendingUpdate(PendingUpdate.Kind.BLOCK_EVENT, Convert.toCore(event.pos())));
        return Stream.concat(ticks, events)
                .filter(update -> box.contains(update.pos()))
                .toList();
    }

    static void schedule(ServerLevel level, PendingTick tick) {
        var pos = Convert.toGame(tick.pos());
        Identifier id = Identifier.parse(tick.id());
        TickPriority priority = TickPriority.byValue(tick.priority());
        if (tick.kind() == PendingTick.Kind.BLOCK) {
            level.scheduleTick(pos, BuiltInRegistries.BLOCK.getOptional(id).orElseThrow(), tick.delay(), priority);
        } else {
            level.scheduleTick(pos, BuiltInRegistries.FLUID.getOptional(id).orElseThrow(), tick.delay(), priority);
        }
    }

    static void clear(ServerLevel level, Box box) {
        BoundingBox area = Convert.toGame(box);
        level.getBlockTicks().clearArea(area);
        level.getFluidTicks().clearArea(area);
        level.clearBlockEvents(area);
    }

    private static Stream<ScheduledTick<?>> scheduled(LevelTicks<?> ticks) {
        return ((LevelTicksAccess) ticks).tickproof$chunks().values().stream().flatMap(LevelChunkTicks::getAll);
    }
}
