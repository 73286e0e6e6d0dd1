package dev.tickproof.core.support;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.LogFolder;
import dev.tickproof.core.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Opens audit logs in a folder and reads them back. */
public final class Logs {
    private Logs() {}

    public static AuditLog open(Path folder) throws IOException {
        AuditLog log = new AuditLog(new LogFolder(folder), "empty", () -> 0);
        log.open(new JsonObject());
        return log;
    }

    public static List<String> lines(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        new LogFolder(folder).read(0, (_, line) -> lines.add(line));
        return lines;
    }

    public static List<JsonObject> events(Path folder) throws IOException {
        return lines(folder).stream()
                .map(line -> Json.parse(line).getAsJsonObject())
                .toList();
    }
}
