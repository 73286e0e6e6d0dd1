package dev.tickproof.fabric.link;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tickproof.core.game.Hooks;
import java.io.IOException;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Method;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Reads the built jar, and holds it to the member table and to what Loader expects. */
class ModJarTest {
    static final Path MOD = Path.of(System.getProperty("mod.jar"));
    static final Path SERVER = Path.of(System.getProperty("stand-in.dir"));

    private static final Path STUBS = Path.of(System.getProperty("stubs.jar"));
    private static final Pattern ROW = Pattern.compile(" +([ABC]) \\| [^|]+ \\| (.+)");

    private static Report againstTable;
    private static List<Matcher> rows;

    @BeforeAll
    static void linkAgainstTheTable() throws IOException {
        againstTable = LinkCheck.check(MOD, ModJarTest.withLibraries(STUBS));
        rows = Files.readAllLines(Path.of("../stubs/members.txt")).stream()
                .map(ROW::matcher)
                .filter(Matcher::matches)
                .toList();
    }

    static List<Path> withLibraries(Path... jars) throws IOException {
        try (Stream<Path> libraries = Files.list(SERVER.resolve("libraries"))) {
            return Stream.concat(Stream.of(jars), libraries).toList();
        }
    }

    @Test
    void everyReferenceAndMixinTargetIsInTheTable() {
        // The stubs are the table without its hooked calls, since they have no bodies.
        List<String> hookedCalls = rows.stream()
                .map(row -> row.group(2))
                .filter(row -> row.contains(" calls "))
                .toList();
        assertThat(againstTable.problems())
                .map(problem -> problem.name()
                        .replaceAll("\\S+\\.(\\w+)\\(\\S+ calls \\S+\\.(\\w+\\.\\w+)\\(\\S+", "$1 calls $2"))
                .containsExactlyInAnyOrderElementsOf(hookedCalls);
    }

    @Test
    void everyMemberInTheTableIsUsed() throws IOException {
        try (ClassPath stubs = new ClassPath()) {
            stubs.addJar(STUBS);
            Stream<String> unused = stubs.all().stream()
                    .flatMap(Member::declaredBy)
                    .filter(member -> !member.has(AccessFlag.SYNTHETIC)
                            && !againstTable.resolved().contains(member.toString()))
                    .map(Member::toString)
                    .filter(member -> !member.matches(
                            ".*\\.(values\\(|valueOf\\(|<clinit>|<init>\\(Ljava/lang/(Void;|String;I)).*"));
            // A stub that implements Runnable cannot do without it.
            assertThat(unused).containsExactly("net.minecraft.server.TickTask.run()V");
        }
    }

    @Test
    void theReadmeCountsTheGrades() throws IOException {
        String readme = Files.readString(Path.of("README.md"));
        rows.stream()
                .collect(Collectors.groupingBy(row -> row.group(1), Collectors.counting()))
                .forEach((grade, count) -> assertThat(readme)
                        .as("the count of grade " + grade)
                        .contains("| " + grade + " | " + count + " |"));
    }

    /** With line coverage enforced, a hook that the adapter calls is a hook that a test has fired. */
    @Test
    void theAdapterCallsEveryHook() throws IOException {
        try (ClassPath mod = new ClassPath()) {
            mod.addJar(MOD);
            Stream<String> called = mod.all().stream()
                    .filter(model -> model.thisClass().asInternalName().startsWith("dev/tickproof/fabric/"))
                    .flatMap(model -> StreamSupport.stream(model.constantPool().spliterator(), false))
                    .flatMap(entry ->
                            entry instanceof MemberRefEntry member ? Stream.of(Reference.of(member)) : Stream.empty())
                    .filter(reference -> reference.owner().equals("dev/tickproof/core/game/Hooks"))
                    .map(Reference::name);
            assertThat(called)
                    .containsAll(Stream.of(Hooks.class.getDeclaredMethods())
                            .map(Method::getName)
                            // The real game lacks none of its own rules.
                            .filter(name -> !"notModelled".equals(name))
                            .toList());
        }
    }

    @Test
    void shipsItsOwnClassesAndTheWebsocketLibraryOnly() throws IOException {
        try (ClassPath mod = new ClassPath()) {
            mod.addJar(MOD);
            assertThat(mod.all())
                    .map(model -> model.thisClass().asInternalName())
                    .contains("dev/tickproof/core/Tickproof", "org/java_websocket/WebSocket")
                    .allMatch(name -> name.matches("(dev/tickproof/(core|fabric|probe)|org/java_websocket)/.*"));
        }
    }

    @Test
    void loaderFindsEveryNestedJarAndEveryMixin() throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(MOD)) {
            JsonObject mod = metadata(jar);
            assertThat(mod.getAsJsonArray("jars").asList())
                    .map(entry -> "/" + entry.getAsJsonObject().get("file").getAsString())
                    .containsExactlyInAnyOrderElementsOf(files(jar, "/META-INF/jars"));
            for (String nested : files(jar, "/META-INF/jars")) {
                try (FileSystem library = FileSystems.newFileSystem(jar.getPath(nested))) {
                    metadata(library);
                }
            }
            for (JsonElement name : mod.getAsJsonArray("mixins")) {
                JsonObject config = json(jar, name.getAsString());
                String folder = "/" + config.get("package").getAsString().replace('.', '/');
                assertThat(files(jar, folder))
                        .filteredOn(file -> !file.contains("package-info"))
                        .containsExactlyInAnyOrderElementsOf(config.getAsJsonArray("mixins").asList().stream()
                                .map(mixin -> folder + "/" + mixin.getAsString() + ".class")
                                .toList());
            }
        }
    }

    @Test
    void asksLithiumToLeaveHoppersAlone() throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(MOD)) {
            assertThat(metadata(jar).getAsJsonObject("custom").get("lithium:options"))
                    .hasToString("{\"mixin.block.hopper\":false}");
        }
    }

    @Test
    void holdsNoBuildTime() throws IOException {
        try (ZipFile jar = new ZipFile(MOD.toFile())) {
            assertThat(jar.stream()).allMatch(entry -> entry.getTimeLocal().getYear() == 1980);
        }
    }

    private static JsonObject metadata(FileSystem jar) throws IOException {
        JsonObject mod = json(jar, "fabric.mod.json");
        assertThat(mod.get("schemaVersion").getAsInt()).isEqualTo(1);
        assertThat(mod.get("id").getAsString()).matches("[a-z][a-z0-9_-]{1,63}");
        assertThat(mod.get("version").getAsString()).matches("\\d+\\.\\d+\\.\\d+.*");
        return mod;
    }

    private static JsonObject json(FileSystem jar, String name) throws IOException {
        return JsonParser.parseString(Files.readString(jar.getPath(name))).getAsJsonObject();
    }

    private static List<String> files(FileSystem jar, String folder) throws IOException {
        try (Stream<Path> files = Files.list(jar.getPath(folder))) {
            return files.map(Path::toString).toList();
        }
    }
}
