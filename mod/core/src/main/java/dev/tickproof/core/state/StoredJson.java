package dev.tickproof.core.state;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import dev.tickproof.core.json.Json;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The small versioned JSON files that core keeps beside the world. */
public final class StoredJson {
    public static final int VERSION = 1;
    public static final Gson GSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .setPrettyPrinting()
            .create();

    private StoredJson() {}

    /** The file's keys other than its version. */
    public static JsonObject read(Path path) throws IOException {
        JsonElement parsed;
        try {
            parsed = Json.parse(Files.readString(path));
        } catch (JsonParseException | CharacterCodingException e) {
            String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new IOException(path + " is not JSON in UTF-8. Correct or delete it. " + reason, e);
        }
        if (!(parsed instanceof JsonObject object) || !Json.of(VERSION).equals(object.remove("version"))) {
            throw new IOException(path + " must be an object with \"version\": " + VERSION
                    + ". If a newer Tickproof wrote it, upgrade this one.");
        }
        return object;
    }

    /** Stores a record's components, after the version. */
    public static void write(Path path, Record value) throws IOException {
        JsonObject object = Json.object("version", VERSION);
        GSON.toJsonTree(value).getAsJsonObject().asMap().forEach(object::add);
        AtomicFiles.write(path, GSON.toJson(object) + "\n");
    }
}
