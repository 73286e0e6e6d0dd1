package dev.tickproof.sim.entity;

import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.Axis;
import dev.tickproof.sim.data.GameMath;

/** How carts push each other: the game's {@code AbstractMinecart.push}. Momentum is not conserved. */
final class MinecartCollision {
    private MinecartCollision() {}

    /** Pushes two touching carts apart, but only if {@code mover} lies along the heading of {@code found}. */
    static void meet(Minecart found, Minecart mover) {
        Vec3 push = push(found, mover);
        if (push == null || !liesAlongHeading(found, mover)) {
            return;
        }
        Vec3 foundBefore = found.velocity();
        Vec3 moverBefore = mover.velocity();
        boolean foundDrives = found instanceof MinecartFurnace;
        if (foundDrives == mover instanceof MinecartFurnace) {
            Vec3 mean = foundBefore.add(moverBefore).scale(0.5);
            applyPush(found, mean.subtract(push));
            applyPush(mover, mean.add(push));
        } else if (foundDrives) {
            drive(found, mover, push);
        } else {
            drive(mover, found, push.scale(-1));
        }
        found.level.hooks().cartsCollided(found, foundBefore, mover, moverBefore);
    }

    /** Pushes a cart and an armor stand inside it apart. */
    static void nudge(Minecart cart, Entity stand) {
        Vec3 push = push(cart, stand);
        if (push != null && !stand.noPhysics() && !cart.carries(stand)) {
            cart.setVelocity(cart.velocity().subtract(push));
            stand.setVelocity(stand.velocity().add(push.scale(0.25)));
        }
    }

    /** The push on the second entity, or null if they are too close to tell a direction. */
    private static Vec3 push(Entity first, Entity second) {
        double dx = second.position().x() - first.position().x();
        double dz = second.position().z() - first.position().z();
        if (dx * dx + dz * dz < 1e-4f) {
            return null;
        }
        double distance = Math.sqrt(dx * dx + dz * dz);
        return new Vec3(dx / distance, 0, dz / distance)
                .scale(Math.min(1, 1 / distance))
                .scale(0.05f);
    }

    private static boolean liesAlongHeading(Minecart found, Minecart mover) {
        float yaw = found.yaw() * GameMath.RADIANS_PER_DEGREE;
        Vec3 heading = GameMath.normalize(new Vec3(GameMath.cos(yaw), 0, GameMath.sin(yaw)));
        Vec3 line = GameMath.normalize(Axis.Y.set(mover.position().subtract(found.position()), 0));
        return Math.abs(GameMath.dot(line, heading)) >= 0.8f;
    }

    /** A furnace cart hands its speed to another and keeps nearly all of it. */
    private static void drive(Minecart furnace, Minecart other, Vec3 push) {
        applyPush(other, furnace.velocity().add(push));
        furnace.setVelocity(furnace.velocity().multiply(0.95, 1, 0.95));
    }

    private static void applyPush(Minecart cart, Vec3 gain) {
        cart.setVelocity(cart.velocity().multiply(0.2, 1, 0.2).add(gain.x(), 0, gain.z()));
    }
}
