package dev.tickproof.core.game;

import java.util.Optional;
import java.util.UUID;

/** A live view of an entity. Two views of one entity need not be equal: compare their UUIDs. */
public interface GameEntity {
    /** The number that the game gave it in this session. */
    int id();

    UUID uuid();

    /** For example {@code minecraft:chest_minecart}. */
    String type();

    World world();

    /** The centre of its feet. */
    Vec3 position();

    /** In blocks per tick. */
    Vec3 velocity();

    Optional<GameEntity> vehicle();

    /**
     * Its NBT as {@code data get entity} shows it: with UUID and riders, without an {@code id}. Do not modify the
     * array.
     */
    byte[] nbt();

    /** A cheap number that changes whenever its items do, and 0 if it is no container. */
    long inventoryStamp();
}
