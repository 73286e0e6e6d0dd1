package dev.tickproof.fabric.link;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The classes in some jars, in the jars nested in them, and in the JDK. Names are internal: {@code a/b/C$D}. */
final class ClassPath implements Closeable {
    private static final List<String> SERVER_FOLDERS = List.of("versions", "libraries", "mods");

    private final List<FileSystem> jars = new ArrayList<>();
    private final Map<String, Optional<ClassModel>> parsed = new HashMap<>();

    /** Adds a jar, or the jars in a server's folder. */
    void add(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            addJar(path);
            return;
        }
        for (String folder : SERVER_FOLDERS) {
            // An upgraded server keeps its older jars, which mostly sort first.
            for (Path jar : files(path.resolve(folder), ".jar").reversed()) {
                addJar(jar);
            }
        }
    }

    void addJar(Path file) throws IOException {
        FileSystem jar;
        try {
            jar = FileSystems.newFileSystem(file);
        } catch (IOException | ProviderNotFoundException error) {
            throw new IOException(file + " is not a readable jar (" + error + ")", error);
        }
        jars.add(jar);
        for (Path nested : files(jar.getPath("META-INF"), ".jar")) {
            addJar(nested);
        }
    }

    /** Every class in the jars added so far. */
    List<ClassModel> all() throws IOException {
        List<ClassModel> classes = new ArrayList<>();
        for (FileSystem jar : jars) {
            for (Path file : files(jar.getPath("/"), ".class")) {
                classes.add(ClassFile.of().parse(file));
            }
        }
        return classes;
    }

    Optional<ClassModel> find(String name) {
        return parsed.computeIfAbsent(name, this::parse);
    }

    /** The class, its superclasses and then its interfaces, as far as they are present. */
    List<ClassModel> hierarchy(ClassModel model) {
        return Stream.concat(
                        Stream.of(model),
                        Stream.concat(model.superclass().stream(), model.interfaces().stream())
                                .flatMap(supertype -> find(supertype.asInternalName()).stream())
                                .flatMap(supertype -> hierarchy(supertype).stream()))
                .distinct()
                .toList();
    }

    static boolean isInJdk(String name) {
        return name.startsWith("java/") || name.startsWith("javax/") || name.startsWith("com/sun/");
    }

    private Optional<ClassModel> parse(String name) {
        try (InputStream in = open(name + ".class")) {
            return in == null ? Optional.empty() : Optional.of(ClassFile.of().parse(in.readAllBytes()));
        } catch (IOException | IllegalArgumentException error) {
            throw new UncheckedIOException(
                    new IOException("Cannot read the class " + name + " (" + error + ")", error));
        }
    }

    private InputStream open(String file) throws IOException {
        for (FileSystem jar : jars) {
            if (Files.exists(jar.getPath(file))) {
                return Files.newInputStream(jar.getPath(file));
            }
        }
        return ClassLoader.getPlatformClassLoader().getResourceAsStream(file);
    }

    private static List<Path> files(Path folder, String suffix) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> file.toString().endsWith(suffix) && Files.isRegularFile(file))
                    .sorted()
                    .toList();
        }
    }

    @Override
    public void close() throws IOException {
        for (FileSystem jar : jars.reversed()) {
            jar.close();
        }
    }
}
