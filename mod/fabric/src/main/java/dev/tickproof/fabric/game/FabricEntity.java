package dev.tickproof.fabric.game;

import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import net.minecraft.util.ProblemReporter;
import net.minecraft.world.Container;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.EntityType;
import net.minecraft.world.level.storage.TagValueOutput;

/** A live view of one of the game's entities. */
record FabricEntity(FabricGame game, Entity entity) implements GameEntity {
    /** A cache of type ids, which are needed on every entity tick. Only the server thread uses it. */
    private static final Map<EntityType<?>, String> TYPES = new IdentityHashMap<>();

    @Override
    public int id() {
        return entity.getId();
    }

    @Override
    public UUID uuid() {
        return entity.getUUID();
    }

    @Override
    public String type() {
        return TYPES.computeIfAbsent(
                entity.getType(), type -> EntityType.getKey(type).toString());
    }

    @Override
    public World world() {
        return game.view(entity.level());
    }

    @Override
    public Vec3 position() {
        return Convert.toCore(entity.position());
    }

    @Override
    public Vec3 velocity() {
        return Convert.toCore(entity.getDeltaMovement());
    }

    @Override
    public Optional<GameEntity> vehicle() {
        return Optional.ofNullable(entity.getVehicle()).map(game::view);
    }

    @Override
    public byte[] nbt() {
        TagValueOutput output = TagValueOutput.createWithContext(ProblemReporter.DISCARDING, game.registries());
        entity.saveWithoutId(output);
        return Convert.toCore(output.buildResult());
    }

    @Override
    public long inventoryStamp() {
        return entity instanceof Container container ? InventoryStamps.of(container) : 0;
    }
}
