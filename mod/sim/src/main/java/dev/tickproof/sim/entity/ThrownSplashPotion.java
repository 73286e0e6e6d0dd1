package dev.tickproof.sim.entity;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** A potion in flight. It breaks on the first block or entity in its way. Its effect is only data: nothing here feels it. */
final class ThrownSplashPotion extends Entity {
    /** The blocks that react when something hits them. */
    private static final Set<String> SENSITIVE =
            Set.of("bell", "big_dripleaf", "chorus_flower", "decorated_pot", "target");

    private ItemStack potion = ItemStack.of("splash_potion");

    ThrownSplashPotion(Level level, EntityType kind) {
        super(level, kind);
    }

    @Override
    public boolean isPickable() {
        return false;
    }

    @Override
    void tick() {
        applyGravity();
        setVelocity(velocity().scale(isInWater() ? 0.8f : 0.99f));
        Vec3 from = position();
        Impact impact = firstImpact();
        setPosition(from.add(velocity().scale(Math.min(1, impact.fraction()))));
        applyEffectsFromBlocks(from);
        baseTick();
        if (!leavesThroughVoid() && impact.fraction() <= 1) {
            if (impact.block() != null
                    && SENSITIVE.contains(level.getBlock(impact.block()).type().name())) {
                level.notModelled(impact.block(), "the block would react to a thrown potion");
            }
            discard();
        }
    }

    @Override
    double gravity() {
        return 0.05;
    }

    @Override
    String defaultName() {
        return "Splash Potion";
    }

    @Override
    void read(CompoundTag nbt) {
        potion = nbt.contains("Item") ? ItemStack.fromNbt(nbt.getCompound("Item")) : ItemStack.of("splash_potion");
    }

    @Override
    void write(CompoundTag nbt) {
        nbt.put("Item", potion.writeTo(new CompoundTag()));
    }

    private Impact firstImpact() {
        List<Impact> impacts = new ArrayList<>(List.of(new Impact(Double.POSITIVE_INFINITY, null)));
        Aabb path = box().sweep(velocity()).grow(1);
        Collisions.forEachBlockBox(
                level, path, null, (pos, box) -> impacts.add(new Impact(box.entry(position(), velocity()), pos)));
        // Entities become easier to hit during the first ticks of the flight.
        float margin = Math.clamp((ticksLived() - 2) / 20f, 0, 0.3f);
        for (Entity other : level.entityManager().within(path)) {
            if (other.isPickable()) {
                impacts.add(new Impact(other.box().grow(margin).entry(position(), velocity()), null));
            }
        }
        return Collections.min(impacts, Comparator.comparingDouble(Impact::fraction));
    }

    /** How far along this tick's move it would hit something. {@code block} is null for an entity. */
    private record Impact(double fraction, BlockPos block) {}
}
