package dev.tickproof.core.schema;

import com.google.gson.Gson;
import dev.tickproof.core.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The declared operations. The bridge reads the same file for its commands, tools and reference page. */
public final class Catalog {
    private static final long MAX_EXACT_INTEGER = (1L << 53) - 1;
    private static final Param REVISION = new Param(
            Param.Type.INTEGER,
            "Refuse the call unless the world is at this revision.",
            false,
            null,
            0L,
            MAX_EXACT_INTEGER,
            null,
            null,
            null);

    /** Read once for all the servers that one process runs. */
    private static final Declarations DECLARED = read();

    private final Map<String, Operation> operations = new LinkedHashMap<>();
    private final String version = resource("version.txt").strip();
    private final Map<String, Map<String, String>> shapes;

    private record Declarations(Map<String, Map<String, String>> shapes, List<Operation> operations) {}

    public Catalog() {
        shapes = DECLARED.shapes();
        DECLARED.operations().forEach(operation -> operations.put(operation.name(), operation));
    }

    private static Declarations read() {
        Declarations declared = new Gson().fromJson(resource("operations.json"), Declarations.class);
        for (Operation operation : declared.operations()) {
            if (operation.writes()) {
                operation.params().put(Operation.EXPECT_REVISION, REVISION);
            }
        }
        return declared;
    }

    /** Tickproof's version. */
    public String version() {
        return version;
    }

    /** The objects that several results share, by name. */
    Map<String, Map<String, String>> shapes() {
        return shapes;
    }

    public Collection<Operation> all() {
        return operations.values();
    }

    public boolean isWrite(String name) {
        return operations.containsKey(name) && operations.get(name).writes();
    }

    public Operation get(String name) {
        Operation operation = operations.get(name);
        if (operation == null) {
            throw new Refusal(
                    Refusal.Code.UNKNOWN_OPERATION,
                    "There is no operation " + Param.quote(Json.of(name)) + ".",
                    "Call rpc.discover for the list.");
        }
        return operation;
    }

    private static String resource(String name) {
        try (InputStream in = Catalog.class.getResourceAsStream("/dev/tickproof/core/" + name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
