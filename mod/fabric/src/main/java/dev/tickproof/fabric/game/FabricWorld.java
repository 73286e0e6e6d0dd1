package dev.tickproof.fabric.game;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.ChunkPos;
import dev.tickproof.core.game.EntityData;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.Hit;
import dev.tickproof.core.game.ItemUse;
import dev.tickproof.core.game.PendingTick;
import dev.tickproof.core.game.PendingUpdate;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.Placement;
import dev.tickproof.core.game.Signals;
import dev.tickproof.core.game.World;
import dev.tickproof.fabric.mixin.required.ServerLevelAccess;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.Container;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.EntityProcessor;
import net.minecraft.world.entity.EntitySpawnReason;
import net.minecraft.world.entity.EntitySpawnRequest;
import net.minecraft.world.entity.EntityType;
import net.minecraft.world.level.block.entity.TestBlockEntity;

/** One of the server's levels as a {@link World}. */
final class FabricWorld implements World {
    private final FabricGame game;
    private final ServerLevel level;
    private final String dimension;
    private OperatorPlayer operatorPlayer;

    FabricWorld(FabricGame game, ServerLevel level) {
        this.game = game;
        this.level = level;
        this.dimension = level.dimension().identifier().toString();
    }

    ServerLevel level() {
        return level;
    }

    @Override
    public String dimension() {
        return dimension;
    }

    @Override
    public String blockState(BlockPos pos) {
        return BlockStates.text(level.getBlockState(Convert.toGame(pos)));
    }

    @Override
    public Optional<byte[]> blockEntityNbt(BlockPos pos) {
        return Optional.ofNullable(level.getBlockEntity(Convert.toGame(pos)))
                .map(blockEntity -> Convert.toCore(blockEntity.saveWithFullMetadata(game.registries())));
    }

    @Override
    public long inventoryStamp(BlockPos pos) {
        return level.getBlockEntity(Convert.toGame(pos)) instanceof Container container
                ? InventoryStamps.of(container)
                : 0;
    }

    @Override
    public Signals signals() {
        return new FabricSignals(level);
    }

    @Override
    public boolean isTestBlockTriggered(BlockPos pos) {
        return level.getBlockEntity(Convert.toGame(pos)) instanceof TestBlockEntity block && block.hasTriggered();
    }

    @Override
    public String resolveBlockState(String state) {
        return BlockStates.text(BlockStates.parse(level, state));
    }

    @Override
    public void place(List<PlacedBlock> blocks, Placement placement) {
        new BlockPlacer(level, game.registries()).place(blocks, placement);
    }

    @Override
    public void schedule(PendingTick tick) {
        PendingUpdates.schedule(level, tick);
    }

    @Override
    public List<PendingUpdate> pendingUpdates(Box box) {
        return PendingUpdates.inside(level, box);
    }

    @Override
    public void clearPendingUpdates(Box box) {
        PendingUpdates.clear(level, box);
    }

    @Override
    public List<GameEntity> entities() {
        List<GameEntity> entities = new ArrayList<>();
        ((ServerLevelAccess) level).tickproof$tickList().forEach(entity -> {
            if (isListed(entity)) {
                entities.add(game.view(entity));
            }
        });
        return entities;
    }

    @Override
    public Optional<GameEntity> entity(UUID uuid) {
        return Optional.ofNullable(level.getEntity(uuid))
                .filter(FabricWorld::isListed)
                .map(game::view);
    }

    private static boolean isListed(Entity entity) {
        return !entity.isRemoved() && !(entity instanceof ServerPlayer);
    }

    @Override
    public List<GameEntity> build(byte[] nbt) {
        EntitySpawnRequest request = new EntitySpawnRequest(EntitySpawnReason.LOAD, false);
        Entity root = EntityType.loadEntityRecursive(Convert.toGame(nbt), level, request, EntityProcessor.NOP);
        List<GameEntity> built = Stream.ofNullable(root)
                .flatMap(FabricWorld::withRiders)
                .map(game::view)
                .toList();
        // The game skips what it cannot make, and says so only in its log.
        List<String> wanted = EntityData.types(nbt);
        if (built.size() != wanted.size()) {
            throw new GameRefusal(
                    "The game made " + built.size() + " of the entities " + wanted + "; its log says why");
        }
        return built;
    }

    private static Stream<Entity> withRiders(Entity entity) {
        return Stream.concat(Stream.of(entity), entity.getPassengers().stream().flatMap(FabricWorld::withRiders));
    }

    @Override
    public boolean add(GameEntity entity) {
        return level.addFreshEntity(((FabricEntity) entity).entity());
    }

    @Override
    public void discard(GameEntity entity) {
        // `discard` would spill a cart's items.
        ((FabricEntity) entity).entity().setRemoved(Entity.RemovalReason.DISCARDED);
    }

    @Override
    public List<ChunkPos> forcedChunks() {
        return Arrays.stream(level.getForceLoadedChunks().toLongArray())
                .sorted()
                .mapToObj(packed -> new ChunkPos(
                        net.minecraft.world.level.ChunkPos.getX(packed),
                        net.minecraft.world.level.ChunkPos.getZ(packed)))
                .toList();
    }

    @Override
    public void setChunkForced(ChunkPos chunk, boolean forced) {
        level.setChunkForced(chunk.x(), chunk.z(), forced);
    }

    @Override
    public boolean isChunkTicking(ChunkPos chunk) {
        return level.areEntitiesActuallyLoadedAndTicking(new net.minecraft.world.level.ChunkPos(chunk.x(), chunk.z()));
    }

    @Override
    public boolean use(Actor actor, BlockPos pos, Face face) {
        return operatorPlayer().useAs(actor, pos, face);
    }

    @Override
    public ItemUse useItem(Actor actor, BlockPos pos, Face face, byte[] stack) {
        return operatorPlayer().useAs(actor, pos, face, stack, new ItemStacks(game.registries()));
    }

    @Override
    public void attack(Actor actor, BlockPos pos, Face face) {
        operatorPlayer().punchAs(actor, pos, face);
    }

    @Override
    public Optional<Hit> look(Actor actor, double range) {
        return new LineOfSight(game, level, actor).firstHit(range);
    }

    /** Made at the first click, because making it uses up an entity id. */
    private OperatorPlayer operatorPlayer() {
        if (operatorPlayer == null) {
            operatorPlayer = new OperatorPlayer(level);
        }
        return operatorPlayer;
    }
}
