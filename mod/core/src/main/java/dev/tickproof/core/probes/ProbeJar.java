package dev.tickproof.core.probes;

import dev.tickproof.core.schema.Refusal;
import dev.tickproof.probe.Probe;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.MethodRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * Loads a probe's classes from memory. They can link to the JDK and the probe API only, which keeps a probe the same
 * on every engine and apart from the audit. It is no sandbox.
 */
public final class ProbeJar extends ClassLoader {
    private static final String NAME = "probe";
    private static final int MAX_UNPACKED_BYTES = 16 << 20;
    private static final String API_PREFIX = Probe.class.getPackageName() + ".";
    private static final String CLASS_SUFFIX = ".class";
    private static final String BUILD_IT = "Make the jar with: tickproof probe build";
    private static final Set<String> EXITS =
            Set.of("java/lang/System.exit", "java/lang/Runtime.exit", "java/lang/Runtime.halt");

    private final Map<String, byte[]> classes = new TreeMap<>();

    ProbeJar(byte[] jar) {
        super(NAME, getPlatformClassLoader());
        int room = MAX_UNPACKED_BYTES;
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(jar))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                byte[] bytes = zip.readNBytes(room + 1);
                room -= bytes.length;
                if (room < 0) {
                    throw Refusal.badArgument(
                            "The jar unpacks to more than 16 MiB.", "Leave out what it does not need.");
                }
                String name = entry.getName();
                if (name.endsWith(CLASS_SUFFIX) && !name.contains("-")) {
                    classes.put(
                            name.substring(0, name.length() - CLASS_SUFFIX.length())
                                    .replace('/', '.'),
                            bytes);
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw Refusal.badArgument("The jar is damaged: " + e.getMessage() + ".", BUILD_IT);
        }
    }

    /** The innermost line of a probe's own code on a stack, such as {@code Logger.java:12}. */
    public static Optional<String> lineIn(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> NAME.equals(frame.getClassLoaderName()))
                .findFirst()
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber());
    }

    /** Whether its code names a method that ends the JVM. Such an end can leave no time to log anything. */
    boolean canExit() {
        for (byte[] bytes : classes.values()) {
            for (PoolEntry entry : ClassFile.of().parse(bytes).constantPool()) {
                if (entry instanceof MethodRefEntry method
                        && EXITS.contains(method.owner().asInternalName() + "." + method.name())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The one class that implements {@link Probe}. */
    Class<? extends Probe> probeClass() throws ClassNotFoundException {
        List<Class<? extends Probe>> found = new ArrayList<>();
        for (String name : classes.keySet()) {
            Class<?> type = loadClass(name);
            if (Probe.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
                found.add(type.asSubclass(Probe.class));
            }
        }
        if (found.size() != 1) {
            throw Refusal.badArgument(
                    "The jar has " + found.size() + " classes that implement Probe, and needs exactly one.", BUILD_IT);
        }
        return found.getFirst();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.startsWith(API_PREFIX)) {
            return Probe.class.getClassLoader().loadClass(name);
        }
        byte[] bytes = classes.get(name);
        if (bytes == null) {
            throw new ClassNotFoundException(name + " is not in the jar, the JDK or the probe API");
        }
        return defineClass(name, bytes, 0, bytes.length);
    }
}
