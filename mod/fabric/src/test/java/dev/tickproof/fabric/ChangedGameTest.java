package dev.tickproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.Capability;
import dev.tickproof.fabric.harness.ChildJvm;
import dev.tickproof.fabric.harness.MixinAgent;
import java.io.File;
import java.io.IOException;
import java.util.EnumSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.minecraft.server.dedicated.DedicatedServer;
import org.junit.jupiter.api.Test;

/** Starts on a game in which hooked methods have other names. Mixin's state is global, so each start has its own JVM. */
class ChangedGameTest {
    /** What the mod does first. */
    static final class Start {
        public static void main(String[] arguments) {
            new DedicatedServer().tick();
            System.out.println("live: " + OptionalHooks.applied());
        }
    }

    @Test
    void onTheExpectedGameEveryOptionalHookIsLive() {
        assertThat(OptionalHooks.applied()).isEqualTo(EnumSet.complementOf(EnumSet.of(Capability.ENTITY_IDS)));
    }

    @Test
    void anOptionalHookThatMissesEvenOneTargetIsNotLive() throws Exception {
        ChildJvm start = startWithoutCarpet(
                "net/minecraft/world/entity/vehicle/minecart/AbstractMinecart.push(Lnet/minecraft/world/entity/Entity;)V",
                "net/minecraft/world/level/block/entity/HopperBlockEntity.addItem"
                        + "(Lnet/minecraft/world/Container;Lnet/minecraft/world/entity/item/ItemEntity;)Z");
        assertThat(start.output()).contains("live: [CHAT_HOOK]");
        assertThat(start.exitCode()).isZero();
    }

    @Test
    void aRequiredHookThatMissesStopsTheServerAndNamesItsTarget() throws Exception {
        ChildJvm start = startWithoutCarpet(
                "net/minecraft/server/level/ServerLevel.doBlockEvent(Lnet/minecraft/world/level/BlockEventData;)Z");
        assertThat(start.output())
                .contains("InvalidInjectionException", "doBlockEvent")
                .doesNotContain("live:");
        assertThat(start.exitCode()).isNotZero();
    }

    private static ChildJvm startWithoutCarpet(String... renamed) throws IOException, InterruptedException {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.endsWith("carpet.jar"))
                .collect(Collectors.joining(File.pathSeparator));
        return ChildJvm.run(
                true,
                "-cp",
                classPath,
                "-D" + MixinAgent.RENAMED + "=" + String.join(",", renamed),
                Start.class.getName());
    }
}
