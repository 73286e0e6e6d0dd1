package dev.tickproof.sim.command;

import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.nbt.NbtException;
import dev.tickproof.core.nbt.Parsed;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** Brigadier's {@code StringReader}: a cursor over a command line, with errors worded and placed as the game's are. */
final class CommandReader {
    static final String UNKNOWN_COMMAND = "Unknown or incomplete command. See below for error";

    private static final String INCORRECT_ARGUMENT = "Incorrect argument for command";
    private static final int CONTEXT_LENGTH = 10;

    private final String line;
    private int cursor;

    CommandReader(String line) {
        this.line = line;
    }

    int cursor() {
        return cursor;
    }

    boolean atEnd() {
        return cursor >= line.length();
    }

    /** The character at the cursor, or NUL at the end. */
    char peek() {
        return atEnd() ? '\0' : line.charAt(cursor);
    }

    char read() {
        return line.charAt(cursor++);
    }

    /** Moves past the character, if it is at the cursor. */
    boolean skip(char expected) {
        boolean found = !atEnd() && peek() == expected;
        cursor += found ? 1 : 0;
        return found;
    }

    void skipSpaces() {
        readWhile(Character::isWhitespace);
    }

    String readWhile(IntPredicate allowed) {
        int start = cursor;
        while (!atEnd() && allowed.test(peek())) {
            cursor++;
        }
        return since(start);
    }

    /** Lets one of core's NBT parsers read from the cursor on. */
    <T> T readWith(BiFunction<String, Integer, Parsed<T>> parser) {
        try {
            Parsed<T> parsed = parser.apply(line, cursor);
            cursor = parsed.end();
            return parsed.value();
        } catch (NbtException e) {
            throw new CommandException(e.getMessage());
        }
    }

    String since(int start) {
        return line.substring(start, cursor);
    }

    String rest() {
        return readWhile(_ -> true);
    }

    String word() {
        return readWhile(c -> c != ' ');
    }

    /** Whether another argument follows the one just read. */
    boolean hasNext() {
        if (!atEnd() && peek() != ' ') {
            throw error("Expected whitespace to end one argument, but found trailing data");
        }
        return cursor + 1 < line.length();
    }

    /** Moves to the start of the next argument, which must be there. */
    CommandReader next() {
        if (!hasNext()) {
            throw error(atEnd() ? UNKNOWN_COMMAND : INCORRECT_ARGUMENT);
        }
        cursor++;
        return this;
    }

    /** Reads the next argument, if there is one. */
    <T> Optional<T> optional(Function<CommandReader, T> argument) {
        return hasNext() ? Optional.of(argument.apply(next())) : Optional.empty();
    }

    /** The next argument up to its first space, or nothing if there is none. The cursor stays. */
    String peekWord() {
        int start = cursor;
        String word = hasNext() ? next().word() : "";
        cursor = start;
        return word;
    }

    /** Moves past the next argument, if it is this word. */
    boolean accept(String literal) {
        boolean found = peekWord().equals(literal);
        if (found) {
            next().word();
        }
        return found;
    }

    /** Refuses the next argument if it is one of these words, which the game accepts but this server does not model. */
    void refuse(String command, String... unmodelled) {
        String word = peekWord();
        if (List.of(unmodelled).contains(word)) {
            throw notModelled("'" + command + " " + word + "'");
        }
    }

    /** The error for a word that was just read, and fits none of those allowed there. */
    CommandException incorrect(String word) {
        return errorAt(cursor - word.length(), INCORRECT_ARGUMENT);
    }

    void end() {
        if (!atEnd()) {
            throw next().error(INCORRECT_ARGUMENT);
        }
    }

    CommandException error(String message) {
        return errorAt(cursor, message);
    }

    CommandException errorAt(int position, String message) {
        String context = position > CONTEXT_LENGTH ? "..." + line.substring(position - CONTEXT_LENGTH) : line;
        return new CommandException(message, context + "<--[HERE]");
    }

    static GameRefusal notModelled(String what) {
        return new GameRefusal("The embedded server does not model " + what + ". Use a real server for that.");
    }
}
