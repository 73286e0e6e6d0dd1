package dev.tickproof.core.game;

import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** One dimension. An engine hands out the same instance for it for as long as it runs. */
public interface World {
    /** For example {@code minecraft:overworld}. */
    String dimension();

    String blockState(BlockPos pos);

    /** The block entity's data with its {@code id}, if one is there. */
    Optional<byte[]> blockEntityNbt(BlockPos pos);

    /** A cheap number that changes whenever the container's items do, and 0 where there is no container. */
    long inventoryStamp(BlockPos pos);

    Signals signals();

    /** Whether the cell holds a test block that has received power since it was placed, however briefly. */
    boolean isTestBlockTriggered(BlockPos pos);

    /** Returns a block state with its namespace and every property. */
    String resolveBlockState(String state);

    /** Places blocks whose states came from {@link #resolveBlockState}. */
    void place(List<PlacedBlock> blocks, Placement placement);

    /** Schedules a tick, unless one is pending there for the same block or fluid. */
    void schedule(PendingTick tick);

    /** The scheduled ticks and queued block events inside the box. */
    List<PendingUpdate> pendingUpdates(Box box);

    void clearPendingUpdates(Box box);

    /** The live entities other than players, in tick-list order. Not to be called while an entity is ticking. */
    List<GameEntity> entities();

    Optional<GameEntity> entity(UUID uuid);

    /**
     * Builds an entity from data with an {@code id}, and then its riders, depth first. None is in the world yet.
     *
     * @throws GameRefusal if this engine cannot make one of them
     */
    List<GameEntity> build(byte[] nbt);

    /** Appends one built entity to the tick list. False if the game refuses it, as it does a UUID in use. */
    boolean add(GameEntity entity);

    /** Removes an entity without spilling what it holds. */
    void discard(GameEntity entity);

    List<ChunkPos> forcedChunks();

    void setChunkForced(ChunkPos chunk, boolean forced);

    /** Whether the chunk's entities are loaded and ticking, which can take several ticks after it is forced. */
    boolean isChunkTicking(ChunkPos chunk);

    /** Right-clicks a block with an empty hand, at once. Reach is core's to check. True if the block reacted. */
    boolean use(Actor actor, BlockPos pos, Face face);

    /**
     * Right-clicks the middle of a block's face with an item, as a player in survival mode who is not sneaking.
     *
     * @param stack the NBT of what the hand holds: {@code id}, and optionally {@code count} and {@code components}
     * @throws GameRefusal if that is no stack of items
     */
    ItemUse useItem(Actor actor, BlockPos pos, Face face, byte[] stack);

    /** Punches a block once, as in survival mode. */
    void attack(Actor actor, BlockPos pos, Face face);

    /** The first block or entity on the actor's line of sight within the range. */
    Optional<Hit> look(Actor actor, double range);
}
