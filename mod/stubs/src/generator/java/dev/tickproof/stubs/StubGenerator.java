package dev.tickproof.stubs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a Java source without behaviour for each type in the member table: {@code StubGenerator TABLE FOLDER}. */
public final class StubGenerator {
    private static final Pattern TYPE = Pattern.compile("(class|interface|enum) ([\\w.$]+)(.*)");
    private static final Pattern MEMBER = Pattern.compile(" +[ABC] \\| [^|]+ \\| (.+)");
    private static final String LIBRARY_IMPORTS = """
        import it.unimi.dsi.fastutil.longs.*;
        import it.unimi.dsi.fastutil.objects.*;
        import java.io.*;
        import java.nio.file.*;
        import java.util.*;
        import java.util.function.*;
        import java.util.stream.*;
        """;

    private StubGenerator() {}

    public static void main(String[] arguments) throws IOException {
        Collection<StubType> types = read(Path.of(arguments[0]));
        String imports = types.stream()
                .map(type -> "import " + type.name() + ";\n")
                .collect(Collectors.joining("", LIBRARY_IMPORTS, "\n"));
        for (StubType type : types) {
            Path file = Path.of(arguments[1], type.name().replace('.', '/') + ".java");
            Files.createDirectories(file.getParent());
            Files.writeString(file, "package " + type.packageName() + ";\n\n" + imports + type.source());
        }
    }

    /** The top-level types, each with its nested ones. */
    private static Collection<StubType> read(Path table) throws IOException {
        Map<String, StubType> types = new LinkedHashMap<>();
        StubType current = null;
        for (String line : Files.readAllLines(table)) {
            Matcher type = TYPE.matcher(line);
            Matcher member = MEMBER.matcher(line);
            if (type.matches()) {
                current = new StubType(type.group(1), type.group(2), type.group(3));
                file(current, types);
            } else if (member.matches() && current != null) {
                current.declare(member.group(1));
            } else if (!line.isBlank() && !line.startsWith("#")) {
                throw new IOException(table + ": neither a type nor `GRADE | SOURCE | declaration`: " + line);
            }
        }
        return types.values();
    }

    private static void file(StubType type, Map<String, StubType> types) throws IOException {
        String outer = type.name().split("\\$")[0];
        if (outer.equals(type.name())) {
            types.put(outer, type);
        } else if (types.containsKey(outer)) {
            types.get(outer).nest(type);
        } else {
            throw new IOException("List " + outer + " before " + type.name());
        }
    }
}
