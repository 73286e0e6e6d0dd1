package dev.tickproof.fabric.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Line coverage for the mixins, whose code runs inside other classes, where JaCoCo cannot follow it. */
public final class MixinLines {
    private static final Set<String> ALL = ConcurrentHashMap.newKeySet();
    private static final Set<String> RUN = ConcurrentHashMap.newKeySet();

    private MixinLines() {}

    public static void ran(String line) {
        RUN.add(line);
    }

    static void addProbes(ClassNode type) {
        if (type.name.startsWith("dev/tickproof/fabric/mixin/") && (type.access & Opcodes.ACC_INTERFACE) == 0) {
            type.methods.stream()
                    .filter(method -> !method.name.equals("<init>"))
                    .forEach(method -> addProbes(type, method));
        }
    }

    private static void addProbes(ClassNode type, MethodNode method) {
        method.maxStack++;
        for (AbstractInsnNode step : method.instructions.toArray()) {
            if (step instanceof LineNumberNode number) {
                String line = type.sourceFile + ":" + number.line;
                ALL.add(line);
                InsnList probe = new InsnList();
                probe.add(new LdcInsnNode(line));
                probe.add(new MethodInsnNode(
                        Opcodes.INVOKESTATIC, Type.getInternalName(MixinLines.class), "ran", "(Ljava/lang/String;)V"));
                method.instructions.insert(
                        step.getNext().getType() == AbstractInsnNode.FRAME ? step.getNext() : step, probe);
            }
        }
    }

    static void reportAtExit() {
        String report = System.getProperty("missed.mixin.lines");
        if (report != null) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> writeMissed(Path.of(report))));
        }
    }

    private static void writeMissed(Path report) {
        try {
            Files.write(
                    report,
                    ALL.isEmpty()
                            ? List.of("all of them")
                            : ALL.stream()
                                    .filter(line -> !RUN.contains(line))
                                    .sorted()
                                    .toList());
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
