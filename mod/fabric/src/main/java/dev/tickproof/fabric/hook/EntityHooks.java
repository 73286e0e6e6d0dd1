package dev.tickproof.fabric.hook;

import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.fabric.game.Convert;
import java.util.Set;
import java.util.function.BiConsumer;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.Relative;
import net.minecraft.world.entity.vehicle.minecart.AbstractMinecart;
import net.minecraft.world.level.portal.TeleportTransition;
import net.minecraft.world.phys.Vec3;

/** Reports the ticks, additions, moves and removals of entities other than players. */
public final class EntityHooks {
    private EntityHooks() {}

    public static Scope enterTick(Entity entity) {
        return entity instanceof ServerPlayer
                ? Scope.NONE
                : Reporter.enter("enterEntityTick", (game, hooks) -> hooks.enterEntityTick(game.view(entity)));
    }

    public static void added(Entity entity, boolean loaded) {
        report("entityAdded", entity, (view, hooks) -> hooks.entityAdded(view, loaded));
    }

    public static void removing(Entity entity, Entity.RemovalReason reason) {
        report("entityRemoving", entity, (view, hooks) -> hooks.entityRemoving(view, reason.name()));
    }

    public static void pushed(Entity entity) {
        report("entityPushed", entity, (view, hooks) -> hooks.entityPushed(view));
    }

    public static void teleporting(Entity entity, double x, double y, double z) {
        report(
                "entityTeleporting",
                entity,
                (view, hooks) -> hooks.entityTeleporting(view, Convert.toCore(new Vec3(x, y, z))));
    }

    /** A coordinate given with {@code ~} arrives as an offset. */
    public static void teleporting(Entity entity, TeleportTransition transition) {
        report("entityTeleporting", entity, (view, hooks) -> {
            Set<Relative> relative = transition.relatives();
            var base = view.position()
                    .multiply(
                            relative.contains(Relative.X) ? 1 : 0,
                            relative.contains(Relative.Y) ? 1 : 0,
                            relative.contains(Relative.Z) ? 1 : 0);
            hooks.entityTeleporting(view, base.add(Convert.toCore(transition.position())));
        });
    }

    /** Notes two carts' velocities, and reports their collision when the scope closes. */
    public static Scope colliding(Entity cart, Entity other) {
        if (!(other instanceof AbstractMinecart)) {
            return Scope.NONE;
        }
        Vec3[] before = new Vec3[2];
        boolean noted = Reporter.report("cartsCollided", (_, _) -> {
            before[0] = cart.getDeltaMovement();
            before[1] = other.getDeltaMovement();
        });
        return noted ? () -> collided(cart, before[0], other, before[1]) : Scope.NONE;
    }

    private static void collided(Entity first, Vec3 firstBefore, Entity second, Vec3 secondBefore) {
        Reporter.report(
                "cartsCollided",
                (game, hooks) -> hooks.cartsCollided(
                        game.view(first),
                        Convert.toCore(firstBefore),
                        game.view(second),
                        Convert.toCore(secondBefore)));
    }

    /** Skips players, and removed entities: the game can remove one twice, and push or move it in between. */
    private static void report(String hook, Entity entity, BiConsumer<GameEntity, Hooks> report) {
        Reporter.report(hook, (game, hooks) -> {
            if (!(entity instanceof ServerPlayer) && !entity.isRemoved()) {
                report.accept(game.view(entity), hooks);
            }
        });
    }
}
