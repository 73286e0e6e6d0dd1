package dev.tickproof.sim.command;

import dev.tickproof.sim.data.Ids;
import java.util.Map;

/** {@code time query gametime|time|day}, {@code time add}, and {@code time set} with ticks or a time of day. */
final class TimeCommand {
    private static final Map<String, Integer> MARKERS =
            Map.of("day", 1000, "noon", 6000, "night", 13_000, "midnight", 18_000);

    private TimeCommand() {}

    static Action parse(CommandReader reader) {
        reader.refuse("time", "of", "pause", "rate", "resume");
        String word = reader.next().word();
        return switch (word) {
            case "query" -> query(reader);
            case "set" -> set(reader);
            case "add" -> add(NumberArguments.ticks(reader.next(), Integer.MIN_VALUE));
            default -> throw reader.incorrect(word);
        };
    }

    private static Action query(CommandReader reader) {
        reader.refuse("time query", "early_game", "moon", "villager_schedule");
        String word = reader.next().word();
        return switch (word) {
            case "gametime" ->
                source -> report(source, "The game time is", source.level().gameTime());
            case "time" ->
                source -> report(
                        source,
                        "Clock minecraft:overworld is at",
                        source.level().dayTime());
            case "day", "minecraft:day" ->
                source -> report(
                        source,
                        "Timeline minecraft:day is at",
                        source.level().dayTime() % NumberArguments.TICKS_PER_DAY);
            default ->
                throw reader.error("Can't find element '" + Ids.qualify(word) + "' of type 'minecraft:timeline'");
        };
    }

    private static Action set(CommandReader reader) {
        String marker = reader.peekWord().replaceFirst("^minecraft:", "");
        if (MARKERS.containsKey(marker)) {
            reader.next().word();
            return source -> moveTo(source, marker);
        }
        int ticks = NumberArguments.ticks(reader.next(), 0);
        return source -> setTo(source, ticks);
    }

    private static Action add(int ticks) {
        return source -> setTo(source, Math.max(source.level().dayTime() + ticks, 0));
    }

    private static int setTo(CommandSourceStack source, long ticks) {
        source.level().setDayTime(ticks);
        return report(source, "Set minecraft:overworld to", ticks);
    }

    /** The clock only moves forward, to the next time that it is that time of day. */
    private static int moveTo(CommandSourceStack source, String marker) {
        long now = source.level().dayTime();
        long next = now + Math.floorMod(MARKERS.get(marker) - now - 1, NumberArguments.TICKS_PER_DAY) + 1;
        source.level().setDayTime(next);
        source.tell("Set minecraft:overworld to time marker minecraft:%s", marker);
        return (int) (next % Integer.MAX_VALUE);
    }

    private static int report(CommandSourceStack source, String lead, long ticks) {
        source.tell("%s %d tick(s)", lead, ticks);
        return (int) (ticks % Integer.MAX_VALUE);
    }
}
