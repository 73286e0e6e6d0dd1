package dev.tickproof.sim.entity;

import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.world.Level;

/** A slow cart that drives itself while it has fuel, and keeps most of its speed in collisions. */
final class MinecartFurnace extends Minecart {
    private Vec3 thrust = Vec3.ZERO;
    private int fuel;

    MinecartFurnace(Level level, EntityType kind) {
        super(level, kind);
    }

    @Override
    void tick() {
        super.tick();
        if (fuel > 0) {
            fuel--;
        }
        if (fuel <= 0) {
            thrust = Vec3.ZERO;
        }
    }

    @Override
    double maxSpeed() {
        return super.maxSpeed() * (isInWater() ? 0.75 : 0.5);
    }

    @Override
    Vec3 applyNaturalSlowdown(Vec3 velocity) {
        if (thrust.lengthSquared() <= 1e-7) {
            return super.applyNaturalSlowdown(velocity.multiply(0.98, 0, 0.98));
        }
        if (thrust.lengthSquared() > 1e-4 && GameMath.horizontalLengthSquared(velocity) > 0.001) {
            Vec3 along = velocity.scale(GameMath.dot(thrust, velocity)).scale(1 / velocity.lengthSquared());
            thrust = GameMath.normalize(along).scale(thrust.length());
        }
        return super.applyNaturalSlowdown(
                velocity.multiply(0.8, 0, 0.8).add(thrust).scale(isInWater() ? 0.1 : 1));
    }

    @Override
    String defaultName() {
        return "Minecart with Furnace";
    }

    @Override
    void read(CompoundTag nbt) {
        Vec3 given = new Vec3(nbt.getDouble("PushX", 0), 0, nbt.getDouble("PushZ", 0));
        if (!Float.isFinite((float) given.length())) {
            throw new GameRefusal("A furnace cart's PushX and PushZ must be finite");
        }
        super.read(nbt);
        thrust = given;
        fuel = nbt.getShort("Fuel", (short) 0);
    }

    @Override
    void write(CompoundTag nbt) {
        super.write(nbt);
        nbt.putDouble("PushX", thrust.x()).putDouble("PushZ", thrust.z()).putShort("Fuel", fuel);
    }
}
