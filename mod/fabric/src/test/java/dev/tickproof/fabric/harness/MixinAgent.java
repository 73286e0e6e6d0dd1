package dev.tickproof.fabric.harness;

import com.llamalad7.mixinextras.MixinExtrasBootstrap;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.spongepowered.asm.launch.MixinBootstrap;
import org.spongepowered.asm.mixin.Mixins;
import org.spongepowered.asm.mixin.transformer.IMixinTransformer;
import org.spongepowered.asm.service.MixinService;

/** Does Loader's job in the tests: applies the mod's mixins, with the real library, to the stand-ins as they load. */
public final class MixinAgent implements ClassFileTransformer {
    /** A property that lists methods as {@code a/b/Type.name(descriptor)}, to rename as a game update might. */
    public static final String RENAMED = "stand-in.renamed";

    private static final List<String> TRANSFORMED = List.of("net/minecraft/", "carpet/", "dev/tickproof/fabric/mixin/");

    private final IMixinTransformer mixin;
    private final Map<String, String> renames = new HashMap<>();

    private MixinAgent(IMixinTransformer mixin) {
        this.mixin = mixin;
        Stream.of(System.getProperty(RENAMED, "").split(","))
                .filter(method -> !method.isEmpty())
                .forEach(method -> renames.put(method, "renamed"));
    }

    public static void premain(String options, Instrumentation instrumentation) {
        MixinBootstrap.init();
        Mixins.addConfigurations("tickproof.required.mixins.json", "tickproof.optional.mixins.json");
        IMixinTransformer mixin = ((StandInMixinService) MixinService.getService()).start();
        MixinExtrasBootstrap.init();
        // Reads the configurations now: a class that loads inside a transformer would escape JaCoCo's.
        mixin.transformClassBytes("Nothing", "Nothing", emptyClass());
        instrumentation.addTransformer(new MixinAgent(mixin));
        MixinLines.reportAtExit();
    }

    @Override
    public byte[] transform(
            ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if (name == null || TRANSFORMED.stream().noneMatch(name::startsWith)) {
            return null;
        }
        try {
            return mixin.transformClassBytes(name.replace('/', '.'), name.replace('/', '.'), rename(bytes));
        } catch (RuntimeException | Error error) {
            // The JVM would swallow the error and load the class as it is. Loader lets the load fail.
            error.printStackTrace();
            return new byte[] {0};
        }
    }

    private byte[] rename(byte[] bytes) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(bytes).accept(new ClassRemapper(writer, new SimpleRemapper(renames)), 0);
        return writer.toByteArray();
    }

    private static byte[] emptyClass() {
        return ClassFile.of().build(ClassDesc.of("Nothing"), _ -> {});
    }
}
