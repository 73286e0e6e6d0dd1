package dev.tickproof.fabric.link;

import static dev.tickproof.fabric.link.ModJarTest.MOD;
import static dev.tickproof.fabric.link.ModJarTest.SERVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tickproof.fabric.harness.ChildJvm;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Breaks the stand-in server in each way that a real one could differ, and expects to hear of it by name. */
class LinkCheckTest {
    private static final Path GAME = SERVER.resolve("versions/26.2/server-26.2.jar");
    private static final Path FABRIC = SERVER.resolve("mods/fabric-api.jar");

    @TempDir
    Path folder;

    private final Map<String, byte[]> changed = new HashMap<>();

    @Test
    void runsFromTheModJarAloneAndPassesAServerThatHasEverything() throws Exception {
        ChildJvm check = ChildJvm.run(false, "-cp", MOD.toString(), LinkCheck.class.getName(), SERVER.toString());
        JsonObject report = JsonParser.parseString(check.output()).getAsJsonObject();
        assertThat(report.getAsJsonArray("problems")).isEmpty();
        assertThat(report.get("ok").getAsBoolean()).isTrue();
        assertThat(report.get("checked").getAsInt()).isGreaterThan(300);
        assertThat(check.exitCode()).isZero();
    }

    @Test
    void opensNestedJarsAndPassesWithoutCarpet() throws IOException {
        Path bundle = jar(Map.of(
                "META-INF/versions/game.jar",
                Files.readAllBytes(GAME),
                "META-INF/jars/api.jar",
                Files.readAllBytes(FABRIC)));
        assertThat(JsonParser.parseString(run(0, ModJarTest.withLibraries(bundle)))
                        .getAsJsonObject()
                        .get("problems"))
                .isEqualTo(JsonParser.parseString("""
                    [{"name": "carpet.helpers.EntityPlayerActionPack", "problem": "missing class",
                      "used_by": "dev.tickproof.fabric.mixin.optional.CarpetActionPackMixin", "optional": true}]\
                    """));
    }

    @Test
    void namesEachDifference() throws IOException {
        change("core/BlockPos", type -> type.methods.removeIf(method -> method.name.equals("getX")));
        change("world/level/ChunkPos", type -> method(type, "getZ").desc = "(I)I");
        change("world/phys/Vec3", type -> type.fields.removeIf(field -> field.name.equals("y")));
        change("world/item/ItemStack", type -> method(type, "getCount").access |= Opcodes.ACC_STATIC);
        change("world/level/Level", type -> method(type, "hasChunk").access = Opcodes.ACC_PROTECTED);
        change("network/chat/Component", type -> type.access &= ~Opcodes.ACC_INTERFACE);
        change("world/level/ClipContext", type -> type.access &= ~Opcodes.ACC_PUBLIC);
        change("commands/CommandResultCallback", type -> method(type, "onResult").name = "accept");
        change(
                "commands/CommandSource",
                type -> type.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_ABSTRACT, "isNew", "()Z", null, null));
        change("world/entity/Entity", type -> type.methods.removeIf(method -> method.name.equals("teleportTo")));
        change("world/ticks/LevelTicks", type -> type.fields.clear());
        change("server/level/ServerPlayerGameMode", type -> type.fields.clear());
        change("server/players/PlayerList", type -> method(type, "broadcastChatMessage").name = "broadcast");
        change(
                "world/level/block/piston/PistonMovingBlockEntity",
                type -> method(type, "moveCollidedEntities").instructions.clear());
        List<Path> server = List.of(jar(changed), SERVER);

        assertThat(LinkCheck.check(MOD, server).problems())
                .map(found -> found.name().replaceAll("\\(\\S*|:\\S*|(\\w+\\.)+(?=[A-Z])", "") + ": " + found.problem()
                        + (found.optional() ? " (optional)" : ""))
                .containsExactlyInAnyOrder(
                        "BlockPos.getX: missing method",
                        "ChunkPos.getZ: missing method",
                        "Vec3.y: missing field",
                        "ItemStack.getCount: is static",
                        "ServerLevel.hasChunk: is not accessible",
                        "Component: is not an interface",
                        "ClipContext: class is not public",
                        "CommandResultCallback.onResult: missing method",
                        "CommandSource.isNew: abstract method is not implemented",
                        "Entity.teleportTo: missing mixin target",
                        "LevelTicks.allContainers: missing mixin target",
                        "ServerPlayerGameMode.player: missing mixin target",
                        "PlayerList.broadcastChatMessage: missing mixin target (optional)",
                        "PistonMovingBlockEntity.moveCollidedEntities calls Entity.setDeltaMovement: missing call"
                                + " site");
        assertThat(run(1, server)).contains("\"ok\": false", "net.minecraft.core.BlockPos.getX()I");
    }

    @Test
    void checksTheNestedLibrariesToo() throws IOException {
        assertThat(run(1, List.of(GAME, FABRIC))).contains("com.google.gson.JsonObject", "org.slf4j.Logger");
    }

    @Test
    void saysWhatIsWrongWithItsInput() throws IOException {
        Path text = Files.writeString(folder.resolve("notes.txt"), "not a jar");
        assertThat(run(2, List.of(folder))).contains("The game is not in", "first starts");
        assertThat(run(2, List.of(text))).contains("notes.txt is not a readable jar");
        assertThat(run(2, List.of(folder.resolve("absent.jar")))).contains("absent.jar is not a readable jar");
        assertThat(run(2, List.of(jar(Map.of("net/minecraft/server/MinecraftServer.class", new byte[9])))))
                .contains("Cannot read the class net/minecraft/server/MinecraftServer");
    }

    @Test
    void refusesAMixinThatItCouldOnlyHalfCheck() throws IOException {
        assertThatThrownBy(() -> checkMixinWith("Redirect", "tick()V"))
                .hasMessageContainingAll("cannot read", "Redirect");
        assertThatThrownBy(() -> checkMixinWith("Inject", "tick")).hasMessageContaining("full descriptor");
    }

    private void checkMixinWith(String injector, String selector) throws IOException {
        ClassWriter mixin = new ClassWriter(0);
        mixin.visit(Opcodes.V25, Opcodes.ACC_ABSTRACT, "NewMixin", null, "java/lang/Object", null);
        AnnotationVisitor targets = mixin.visitAnnotation("LMixin;", false);
        targets.visit("targets", "net.minecraft.server.MinecraftServer");
        targets.visitEnd();
        AnnotationVisitor hook = mixin.visitMethod(Opcodes.ACC_ABSTRACT, "handler", "()V", null, null)
                .visitAnnotation("L" + injector + ";", true);
        hook.visit("method", selector);
        hook.visitEnd();
        LinkCheck.check(jar(Map.of("NewMixin.class", mixin.toByteArray())), List.of(GAME));
    }

    private static String run(int expectedExitCode, List<Path> server) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        assertThat(LinkCheck.run(MOD, server, new PrintStream(out), new PrintStream(errors)))
                .as("exit code after %s%s", out, errors)
                .isEqualTo(expectedExitCode);
        return (expectedExitCode == 2 ? errors : out).toString();
    }

    private void change(String name, Consumer<ClassNode> change) throws IOException {
        String file = "net/minecraft/" + name + ".class";
        try (FileSystem game = FileSystems.newFileSystem(GAME)) {
            ClassNode type = new ClassNode();
            new ClassReader(Files.readAllBytes(game.getPath(file))).accept(type, ClassReader.SKIP_DEBUG);
            change.accept(type);
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            changed.put(file, writer.toByteArray());
        }
    }

    private static MethodNode method(ClassNode type, String name) {
        return type.methods.stream()
                .filter(method -> method.name.equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** A jar need not be named like one. */
    private Path jar(Map<String, byte[]> entries) throws IOException {
        Path file = folder.resolve("cached file");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (var entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return file;
    }
}
