package dev.tickproof.fabric;

import dev.tickproof.core.game.Capability;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.spongepowered.asm.mixin.extensibility.IMixinConfigPlugin;
import org.spongepowered.asm.mixin.extensibility.IMixinInfo;

/**
 * Finds out which optional mixins really applied. Mixin says nothing when an optional injection misses its target, so
 * this plugin keeps each transformed class and looks in it for calls to the mixin's handlers.
 */
public final class OptionalHooks implements IMixinConfigPlugin {
    private static final String MIXINS = "dev.tickproof.fabric.mixin.optional.";
    private static final String MERGED = "Lorg/spongepowered/asm/mixin/transformer/meta/MixinMerged;";
    private static final List<Hook> HOOKS = List.of(
            new Hook(Capability.CHAT_HOOK, "PlayerListMixin", "net.minecraft.server.players.PlayerList"),
            new Hook(
                    Capability.COLLISION_HOOK,
                    "AbstractMinecartMixin",
                    "net.minecraft.world.entity.vehicle.minecart.AbstractMinecart"),
            new Hook(
                    Capability.TRANSFER_HOOK,
                    "HopperBlockEntityMixin",
                    "net.minecraft.world.level.block.entity.HopperBlockEntity"),
            new Hook(Capability.CARPET_HOOK, "CarpetActionPackMixin", "carpet.helpers.EntityPlayerActionPack"));

    /**
     * The transformed classes, by mixin name. They are inspected later, as MixinExtras injects after
     * {@link #postApply}.
     */
    private static final Map<String, ClassNode> TRANSFORMED = new ConcurrentHashMap<>();

    private record Hook(Capability capability, String mixin, String target) {}

    static Set<Capability> applied() {
        Set<Capability> applied = EnumSet.noneOf(Capability.class);
        for (Hook hook : HOOKS) {
            if (load(hook.target()) && isApplied(MIXINS + hook.mixin())) {
                applied.add(hook.capability());
            }
        }
        return applied;
    }

    /** Mixins apply when their target loads, which may not have happened yet. */
    private static boolean load(String target) {
        try {
            Class.forName(target, false, OptionalHooks.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException _) {
            return false;
        }
    }

    private static boolean isApplied(String mixin) {
        ClassNode target = TRANSFORMED.get(mixin);
        return target != null
                && target.methods.stream()
                        .filter(method -> comesFrom(mixin, method))
                        .allMatch(handler -> isCalled(handler, target));
    }

    private static boolean comesFrom(String mixin, MethodNode method) {
        return method.visibleAnnotations != null
                && method.visibleAnnotations.stream()
                        .anyMatch(note -> note.desc.equals(MERGED) && note.values.contains(mixin));
    }

    private static boolean isCalled(MethodNode handler, ClassNode target) {
        return target.methods.stream()
                .flatMap(method -> Stream.of(method.instructions.toArray()))
                .anyMatch(step -> step instanceof MethodInsnNode call && call.name.equals(handler.name));
    }

    @Override
    public void postApply(String targetName, ClassNode target, String mixin, IMixinInfo info) {
        TRANSFORMED.put(mixin, target);
    }

    @Override
    public boolean shouldApplyMixin(String targetName, String mixin) {
        return true;
    }

    @Override
    public String getRefMapperConfig() {
        return null;
    }

    @Override
    public List<String> getMixins() {
        return List.of();
    }

    @Override
    public void onLoad(String mixinPackage) {}

    @Override
    public void acceptTargets(Set<String> ours, Set<String> others) {}

    @Override
    public void preApply(String targetName, ClassNode target, String mixin, IMixinInfo info) {}
}
