package standin;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** Stands in for Fabric's launcher: unpacks what it carries, then runs the embedded server. */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] args) throws Exception {
        if (args[args.length - 1].equals("--initSettings")) {
            unpack();
            return;
        }
        if (!Files.readAllLines(Path.of("eula.txt")).contains("eula=true")) {
            throw new IllegalStateException("The EULA has not been accepted");
        }
        try (var mods = Files.list(Path.of("mods"))) {
            for (Path mod : mods.toList()) {
                if (load(mod).findResource("example/Example.class") != null) {
                    runMain(mod, "example.Example");
                }
            }
        }
        runMain(Path.of(".fabric/server/26.2-server.jar"), "dev.tickproof.sim.Main");
    }

    private static void unpack() throws Exception {
        try (var self = FileSystems.newFileSystem(Path.of(System.getProperty("java.class.path")));
                var files = Files.walk(self.getPath("carried"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path target = Path.of(self.getPath("carried").relativize(file).toString());
                Files.createDirectories(target.getParent());
                Files.write(target, Files.readAllBytes(file));
            }
        }
    }

    private static URLClassLoader load(Path jar) throws Exception {
        return new URLClassLoader(new URL[] {jar.toUri().toURL()});
    }

    private static void runMain(Path jar, String name) throws Exception {
        var loader = load(jar);
        Thread.currentThread().setContextClassLoader(loader);
        loader.loadClass(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    }
}
