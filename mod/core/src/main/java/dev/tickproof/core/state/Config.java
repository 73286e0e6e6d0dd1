package dev.tickproof.core.state;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tickproof.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** {@code tickproof/config.json}. */
public record Config(String host, int port, String instance, boolean audit) {
    private static final int MAX_PORT = 65_535;

    /** Reads the settings, and writes the file with its defaults where it lacks any. */
    public static Config load(Path path) throws IOException {
        JsonObject given = Files.exists(path) ? StoredJson.read(path) : new JsonObject();
        JsonObject settings =
                Json.object("host", "127.0.0.1", "port", 25_590, "instance", UUID.randomUUID(), "audit", true);
        for (Map.Entry<String, JsonElement> entry : given.entrySet()) {
            String problem = problem(entry.getKey(), entry.getValue());
            if (problem != null) {
                throw new IOException(path + ": \"" + entry.getKey() + "\" " + problem + ".");
            }
            settings.add(entry.getKey(), entry.getValue());
        }
        Config config = StoredJson.GSON.fromJson(settings, Config.class);
        if (given.size() < settings.size()) {
            StoredJson.write(path, config);
        }
        return config;
    }

    private static String problem(String key, JsonElement value) {
        return switch (key) {
            case "host", "instance" ->
                Json.isString(value) && !value.getAsString().isBlank() ? null : "must be text";
            case "port" -> isPort(value) ? null : "must be a whole number from 0 to " + MAX_PORT;
            case "audit" -> Json.isBoolean(value) ? null : "must be true or false";
            default -> "is no setting; use host, port, instance or audit";
        };
    }

    private static boolean isPort(JsonElement value) {
        return Json.isNumber(value) && value.getAsString().matches("\\d{1,5}") && value.getAsInt() <= MAX_PORT;
    }
}
