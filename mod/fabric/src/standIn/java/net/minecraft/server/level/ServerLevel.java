package net.minecraft.server.level;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import net.minecraft.core.BlockPos;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.BlockEventData;
import net.minecraft.world.level.ChunkPos;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.ServerLevelAccessor;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.entity.EntityTickList;
import net.minecraft.world.level.entity.PersistentEntitySectionManager;
import net.minecraft.world.level.levelgen.structure.BoundingBox;
import net.minecraft.world.level.material.Fluid;
import net.minecraft.world.ticks.LevelTicks;
import net.minecraft.world.ticks.ScheduledTick;
import net.minecraft.world.ticks.TickPriority;

public class ServerLevel extends Level implements ServerLevelAccessor {
    public final PersistentEntitySectionManager<Entity> entityManager;
    public final LongSet tickingChunks = new LongOpenHashSet();

    private final EntityTickList entityTickList = new EntityTickList(entities.values());
    private final ObjectLinkedOpenHashSet<BlockEventData> blockEvents = new ObjectLinkedOpenHashSet<>();
    private final LevelTicks<Block> blockTicks = new LevelTicks<>();
    private final LevelTicks<Fluid> fluidTicks = new LevelTicks<>();
    private final LongSet forcedChunks = new LongOpenHashSet();

    public ServerLevel(String name) {
        super(name);
        entityManager =
                new PersistentEntitySectionManager<>(entity -> entities.putIfAbsent(entity.getUUID(), entity) == null);
    }

    public void tick() {
        gameTime++;
        tickingChunks.addAll(forcedChunks);
        blockTicks.takeDue(gameTime).forEach(tick -> tickBlock(tick.pos(), tick.type()));
        fluidTicks.takeDue(gameTime).forEach(tick -> tickFluid(tick.pos(), tick.type()));
        while (!blockEvents.isEmpty()) {
            doBlockEvent(blockEvents.removeFirst());
        }
        entityTickList.forEach(entity -> {
            if (entity.getVehicle() == null && !entity.isRemoved()) {
                tickNonPassenger(entity);
            }
        });
        chunk.tickBlockEntities();
    }

    public void blockEvent(BlockPos pos, Block block, int action, int parameter) {
        blockEvents.add(new BlockEventData(pos, action, parameter));
    }

    private boolean doBlockEvent(BlockEventData event) {
        return journal.add("event " + event.pos());
    }

    private void tickBlock(BlockPos pos, Block block) {
        journal.add("tick " + pos);
    }

    private void tickFluid(BlockPos pos, Fluid fluid) {
        journal.add("flow " + pos);
    }

    public void tickNonPassenger(Entity entity) {
        entity.onTick.run();
        entity.getPassengers().forEach(rider -> tickPassenger(entity, rider));
    }

    private void tickPassenger(Entity vehicle, Entity rider) {
        rider.onTick.run();
    }

    public void clearBlockEvents(BoundingBox box) {
        blockEvents.removeIf(event -> box.isInside(event.pos()));
    }

    public void scheduleTick(BlockPos pos, Block block, int delay, TickPriority priority) {
        journal.add("block tick at priority " + priority.value());
        blockTicks.schedule(new ScheduledTick<>(block, pos, gameTime + delay, 0));
    }

    public void scheduleTick(BlockPos pos, Fluid fluid, int delay, TickPriority priority) {
        journal.add("fluid tick at priority " + priority.value());
        fluidTicks.schedule(new ScheduledTick<>(fluid, pos, gameTime + delay, 0));
    }

    public LevelTicks<Block> getBlockTicks() {
        return blockTicks;
    }

    public LevelTicks<Fluid> getFluidTicks() {
        return fluidTicks;
    }

    public boolean addFreshEntity(Entity entity) {
        return entityManager.add(entity, false);
    }

    public Iterable<Entity> getAllEntities() {
        return entities.values();
    }

    public LongSet getForceLoadedChunks() {
        return forcedChunks;
    }

    public boolean setChunkForced(int x, int z, boolean forced) {
        long packed = new ChunkPos(x, z).pack();
        return forced ? forcedChunks.add(packed) : forcedChunks.remove(packed);
    }

    public boolean areEntitiesActuallyLoadedAndTicking(ChunkPos pos) {
        return tickingChunks.contains(pos.pack());
    }
}
