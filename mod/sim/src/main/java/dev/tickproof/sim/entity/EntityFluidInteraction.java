package dev.tickproof.sim.entity;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.FluidState;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.fluid.FluidSurface;
import dev.tickproof.sim.world.Level;

/** How deep an entity is in water and in lava, and how their currents push it. */
final class EntityFluidInteraction {
    private static final double INSET = 0.001;
    private static final double SHALLOW = 0.4;
    private static final double STILL = 0.003;

    /** From rest, a weaker push than this would be lost to friction. */
    private static final double LEAST_PUSH = STILL * 1.5;

    private final Tracker water = new Tracker(0.014);
    private final Tracker lava = new Tracker(0.007 / 3);

    /** How far water stands above the entity's feet, as of the last update. */
    double waterHeight() {
        return water.height;
    }

    double lavaHeight() {
        return lava.height;
    }

    /** Measures the fluids in the entity's box, and adds their push to its velocity. */
    void update(Level level, EntityPhysics entity) {
        updateWater(level, entity);
        lava.push(entity);
    }

    /** The same, but only water pushes. */
    void updateWater(Level level, EntityPhysics entity) {
        water.reset();
        lava.reset();
        Aabb box = entity.box().grow(-INSET);
        for (int x = (int) Math.floor(box.minX()); x < box.maxX(); x++) {
            for (int y = (int) Math.floor(box.minY()); y < box.maxY(); y++) {
                for (int z = (int) Math.floor(box.minZ()); z < box.maxZ(); z++) {
                    FluidState fluid = level.grid().get(x, y, z).fluid();
                    if (!fluid.isEmpty()) {
                        (fluid.isWater() ? water : lava)
                                .measure(
                                        level,
                                        new BlockPos(x, y, z),
                                        entity.box().minY());
                    }
                }
            }
        }
        water.push(entity);
    }

    private static final class Tracker {
        private final double strength;
        private double height;
        private Vec3 current = Vec3.ZERO;

        Tracker(double strength) {
            this.strength = strength;
        }

        void reset() {
            height = 0;
            current = Vec3.ZERO;
        }

        void measure(Level level, BlockPos pos, double feet) {
            double top = (double) pos.y() + FluidSurface.height(level, pos);
            if (top >= feet + INSET) {
                height = Math.max(height, top - feet);
                current = current.add(FluidSurface.flow(level, pos).scale(height < SHALLOW ? height : 1));
            }
        }

        void push(EntityPhysics entity) {
            if (current.lengthSquared() < 1e-5f) {
                return;
            }
            Vec3 velocity = entity.velocity();
            boolean resting = Math.abs(velocity.x()) < STILL && Math.abs(velocity.z()) < STILL;
            entity.setVelocity(velocity.add(
                    GameMath.normalize(current).scale(resting ? Math.max(strength, LEAST_PUSH) : strength)));
        }
    }
}
