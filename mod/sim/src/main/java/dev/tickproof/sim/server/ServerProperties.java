package dev.tickproof.sim.server;

import java.io.IOException;
import java.io.StringReader;
import java.net.InetSocketAddress;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Properties;

/** The keys of the game's {@code DedicatedServerProperties} that this server follows. Others are ignored. */
record ServerProperties(
        Path worldDir,
        long seed,
        int maxPlayers,
        boolean rconEnabled,
        InetSocketAddress rconAddress,
        String rconPassword) {
    private static final String FILE_NAME = "server.properties";
    private static final int DEFAULT_RCON_PORT = 25575;
    private static final int MAX_PORT = 65535;
    private static final int DEFAULT_MAX_PLAYERS = 20;

    /** Reads the server folder's file. Without one, every setting has its default. */
    static ServerProperties read(Path serverDir) throws IOException {
        Properties values = load(serverDir.resolve(FILE_NAME));
        return new ServerProperties(
                worldDir(serverDir, text(values, "level-name", "world")),
                seed(text(values, "level-seed", "0")),
                number(values, "max-players", DEFAULT_MAX_PLAYERS, Integer.MAX_VALUE),
                Boolean.parseBoolean(text(values, "enable-rcon", "false")),
                new InetSocketAddress(
                        text(values, "server-ip", "127.0.0.1"),
                        number(values, "rcon.port", DEFAULT_RCON_PORT, MAX_PORT)),
                values.getProperty("rcon.password", ""));
    }

    private static Properties load(Path file) throws IOException {
        Properties values = new Properties();
        try {
            values.load(new StringReader(Files.exists(file) ? decode(file) : ""));
        } catch (IllegalArgumentException e) {
            throw new IOException(FILE_NAME + " has a broken escape. Write a backslash as two.", e);
        }
        return values;
    }

    private static String decode(Path file) throws IOException {
        try {
            return Files.readString(file);
        } catch (CharacterCodingException _) {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        }
    }

    private static String text(Properties values, String key, String fallback) {
        String text = values.getProperty(key, "").strip();
        return text.isEmpty() ? fallback : text;
    }

    private static int number(Properties values, String key, int fallback, int max) throws IOException {
        String text = text(values, key, Integer.toString(fallback));
        if (!text.matches("\\d{1,10}") || Long.parseLong(text) > max) {
            throw new IOException(
                    key + " in " + FILE_NAME + " is '" + text + "'. Give a whole number from 0 to " + max + ".");
        }
        return Integer.parseInt(text);
    }

    private static Path worldDir(Path serverDir, String name) throws IOException {
        try {
            return serverDir.resolve(name);
        } catch (InvalidPathException e) {
            throw new IOException("level-name in " + FILE_NAME + " cannot name a folder: " + e.getReason() + ".", e);
        }
    }

    /** As in the game, a seed that is not a number is replaced by its hash code. */
    private static long seed(String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException _) {
            return text.hashCode();
        }
    }
}
