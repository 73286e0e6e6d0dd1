package dev.tickproof.sim.command;

import dev.tickproof.sim.data.Ids;

/** {@code time query gametime|time|day}, and {@code time set} with a number of ticks. */
final class TimeCommand {
    private TimeCommand() {}

    static Action parse(CommandReader reader) {
        reader.refuse("time", "add", "of", "pause", "rate", "resume");
        String word = reader.next().word();
        return switch (word) {
            case "query" -> query(reader);
            case "set" -> set(reader);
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
        reader.refuse("time set", "day", "midnight", "night", "noon");
        int ticks = NumberArguments.ticks(reader.next(), 0);
        return source -> {
            source.level().setDayTime(ticks);
            return report(source, "Set minecraft:overworld to", ticks);
        };
    }

    private static int report(CommandSourceStack source, String lead, long ticks) {
        source.tell("%s %d tick(s)", lead, ticks);
        return (int) (ticks % Integer.MAX_VALUE);
    }
}
