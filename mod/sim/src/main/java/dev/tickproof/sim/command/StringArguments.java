package dev.tickproof.sim.command;

import dev.tickproof.sim.data.Ids;

/** Names and strings: Brigadier's {@code StringArgumentType}, and the game's {@code IdentifierArgument}. */
final class StringArguments {
    private StringArguments() {}

    /** A namespaced id, with {@code minecraft:} added if it has no namespace. */
    static String id(CommandReader reader) {
        String id = reader.readWhile(c -> c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || "_-.:/".indexOf(c) >= 0);
        return Ids.qualify(id);
    }

    static String unquoted(CommandReader reader) {
        return reader.readWhile(c -> c < 128 && Character.isLetterOrDigit(c) || "_-.+".indexOf(c) >= 0);
    }

    /** A string, with or without quotes. */
    static String string(CommandReader reader) {
        if (!isQuote(reader.peek())) {
            return unquoted(reader);
        }
        char quote = reader.read();
        StringBuilder text = new StringBuilder();
        while (!reader.skip(quote)) {
            reader.skip('\\');
            if (reader.atEnd()) {
                throw reader.error("Unclosed quoted string");
            }
            text.append(reader.read());
        }
        return text.toString();
    }

    private static boolean isQuote(char c) {
        return c == '"' || c == '\'';
    }
}
