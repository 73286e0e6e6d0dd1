package dev.tickproof.sim.data;

import dev.tickproof.core.game.GameRefusal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** The text {@code id[key=value,...]}, split into its parts but not yet checked against the registry. */
public record BlockStateParser(String id, Map<String, String> properties) {
    /** Refuses text of any other form. */
    public static BlockStateParser parse(String text) {
        int open = text.indexOf('[');
        if (open < 0) {
            return new BlockStateParser(text, Map.of());
        }
        if (!text.endsWith("]")) {
            throw new GameRefusal("Expected closing ] for block state properties in '" + text + "'");
        }
        String id = text.substring(0, open);
        String pairs = text.substring(open + 1, text.length() - 1);
        Map<String, String> properties = new LinkedHashMap<>();
        for (String pair : pairs.isBlank() ? new String[0] : pairs.split(",")) {
            String[] parts = pair.split("=", 2);
            String name = unquote(parts[0]);
            if (parts.length < 2) {
                throw new GameRefusal("Expected value for property '" + name + "' on block " + id);
            }
            if (properties.put(name, unquote(parts[1])) != null) {
                throw new GameRefusal("Property '" + name + "' can only be set once for block " + id);
            }
        }
        return new BlockStateParser(id, properties);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",", id + "[", "]").setEmptyValue(id);
        properties.forEach((name, value) -> text.add(name + "=" + value));
        return text.toString();
    }

    private static String unquote(String padded) {
        String word = padded.strip();
        boolean quoted = word.length() > 1
                && (word.startsWith("\"") || word.startsWith("'"))
                && word.endsWith(word.substring(0, 1));
        return quoted ? word.substring(1, word.length() - 1) : word;
    }
}
