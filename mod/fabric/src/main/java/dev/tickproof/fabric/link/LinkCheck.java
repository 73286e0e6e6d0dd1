package dev.tickproof.fabric.link;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassModel;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lists each class, member and mixin target that the mod needs and a server lacks, as JSON:
 *
 * <pre>java -cp tickproof-fabric.jar dev.tickproof.fabric.link.LinkCheck (SERVER_DIR | JAR)...</pre>
 *
 * <p>Exits with 0 if all that is required links, 1 if not, and 2 for bad input.
 */
public final class LinkCheck {
    private static final String USAGE = "Give a server's folder, or the jars of the game, Loader and Fabric API.";

    private LinkCheck() {}

    public static void main(String[] arguments) throws URISyntaxException {
        Path mod = Path.of(LinkCheck.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        System.exit(run(mod, Stream.of(arguments).map(Path::of).toList(), System.out, System.err));
    }

    static int run(Path mod, List<Path> server, PrintStream out, PrintStream errors) {
        try {
            Report report = check(mod, server);
            out.println(report.toJson());
            return report.ok() ? 0 : 1;
        } catch (IOException error) {
            errors.println(error.getMessage());
            return 2;
        }
    }

    static Report check(Path mod, List<Path> server) throws IOException {
        try (ClassPath classes = new ClassPath()) {
            classes.addJar(mod);
            List<ClassModel> ours = classes.all();
            for (Path path : server) {
                classes.add(path);
            }
            if (classes.find("net/minecraft/server/MinecraftServer").isEmpty()) {
                throw new IOException(
                        "The game is not in " + server + ". A server unpacks it when it first starts. " + USAGE);
            }
            Report report = new Report();
            for (ClassModel model : ours) {
                Linker linker = new Linker(classes, model, report);
                new CodeScanner(linker, model).scan();
                new MixinScanner(linker, model).scan();
            }
            return report;
        } catch (UncheckedIOException error) {
            throw error.getCause();
        }
    }
}
