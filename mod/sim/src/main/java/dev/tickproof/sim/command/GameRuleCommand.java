package dev.tickproof.sim.command;

import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.world.GameRules;
import java.util.Optional;
import java.util.Set;

/** {@code gamerule RULE [VALUE]}. A rule about players, mobs or weather is kept, and has nothing to act on. */
final class GameRuleCommand {
    /** Larger edits and chains are the game's to try: they could hold this server's one thread for minutes. */
    private static final int MAX_LIMIT = 1 << 22;

    private static final Set<String> LIMITS =
            Set.of("max_block_modifications", "max_command_forks", "max_command_sequence_length");

    private GameRuleCommand() {}

    static Action parse(CommandReader reader) {
        String word = reader.next().word();
        String rule = word.replaceFirst("^minecraft:", "");
        if (!GameData.get().gameRuleNames().contains(rule)) {
            throw reader.incorrect(word);
        }
        Optional<String> value = reader.optional(_ -> value(reader, rule));
        return source -> {
            GameRules rules = source.level().gameRules();
            value.ifPresent(text -> rules.set(rule, text));
            source.tell("Gamerule %s is %s set to: %s", rule, value.isPresent() ? "now" : "currently", rules.get(rule));
            return isSwitch(rule) ? Boolean.compare(rules.isOn(rule), false) : rules.number(rule);
        };
    }

    private static String value(CommandReader reader, String rule) {
        int start = reader.cursor();
        if (isSwitch(rule)) {
            String word = reader.word();
            if (!word.equals("true") && !word.equals("false")) {
                throw reader.errorAt(start, "Invalid boolean: expected 'true' or 'false' but found '" + word + "'");
            }
            return word;
        }
        int number = NumberArguments.integer(reader);
        int least = rule.equals("fire_spread_radius_around_player") ? -1 : 0;
        if (number < least) {
            throw reader.errorAt(start, "Integer must not be less than " + least + ": found " + number);
        }
        if (rule.equals("random_tick_speed") && number > 0) {
            throw CommandReader.notModelled("random ticks");
        }
        if (rule.equals("max_minecart_speed") || LIMITS.contains(rule) && number > MAX_LIMIT) {
            throw CommandReader.notModelled("the value " + number + " of '" + rule + "'");
        }
        return Integer.toString(number);
    }

    private static boolean isSwitch(String rule) {
        return GameData.get().gameRuleDefault(rule).matches("true|false");
    }
}
