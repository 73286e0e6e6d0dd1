package dev.tickproof.sim.world;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.ChunkPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Hit;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.core.game.ItemUse;
import dev.tickproof.core.game.PendingTick;
import dev.tickproof.core.game.PendingUpdate;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.Placement;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.redstone.TestBlock;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Fluid;
import dev.tickproof.sim.data.FluidState;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.data.Storable;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.entity.Entities;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.item.InventoryContainer;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.item.use.ServerPlayerGameMode;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** The overworld, empty but for what was put into it. It mirrors {@code ServerLevel}, and belongs to one thread. */
public final class Level implements World {
    public static final String DIMENSION = "minecraft:overworld";
    public static final int MIN_Y = -64;
    public static final int MAX_Y = 319;

    private static final int HORIZONTAL_LIMIT = 30_000_000;
    private static final long NOON = 6000;

    private final long seed;
    private final RandomGenerator random;
    private final EntityIds entityIds;
    private final BlockGrid grid = new BlockGrid();
    private final ForcedChunks chunks = new ForcedChunks();
    private final BlockWriter writer = new BlockWriter(this);
    private final NeighborUpdater updates = new NeighborUpdater(this, writer);
    private final SignalGetter signals = new SignalGetter(this);
    private final LevelTicks<BlockType> scheduledTicks = new LevelTicks<>(this, Ticker.BLOCKS);
    private final LevelTicks<Fluid> fluidTicks = new LevelTicks<>(this, Ticker.FLUIDS);
    private final BlockEvents blockEvents = new BlockEvents(this);
    private final BlockEntities blockEntities = new BlockEntities(this);
    private final EntityManager entityManager = new EntityManager(this);
    private final TorchToggles torchToggles = new TorchToggles();

    private final GameRules gameRules = new GameRules();
    private final CompoundTag commandStorage = new CompoundTag();
    private CommandRunner commandRunner = (_, _, _, _) -> 0;
    private final Vibrations vibrations = new Vibrations(this);
    private final RandomTicks randomTicks = new RandomTicks(this);
    private Hooks hooks = Hooks.NONE;
    private long gameTime;
    private long dayTime = NOON;
    private boolean handlingTick;

    /** A new, empty world. */
    public Level(long seed) {
        this(seed, 0, 0);
    }

    /** An empty world to load a save into. {@code earlierStarts} gives each start new random numbers and UUIDs. */
    public Level(long seed, long earlierStarts, long gameTime) {
        this.seed = seed;
        this.gameTime = gameTime;
        SplittableRandom source = new SplittableRandom(new SplittableRandom(seed).nextLong() + earlierStarts);
        random = source.split();
        entityIds = new EntityIds(source.split(), source.nextLong());
    }

    public static boolean inBounds(BlockPos pos) {
        return pos.y() >= MIN_Y
                && pos.y() <= MAX_Y
                && pos.x() >= -HORIZONTAL_LIMIT
                && pos.x() < HORIZONTAL_LIMIT
                && pos.z() >= -HORIZONTAL_LIMIT
                && pos.z() < HORIZONTAL_LIMIT;
    }

    /** Runs one tick of a world that is not frozen. */
    public void tick() {
        gameTime++;
        dayTime += gameRules.isOn("advance_time") ? 1 : 0;
        handlingTick = true;
        scheduledTicks.run();
        fluidTicks.run();
        randomTicks.report();
        blockEvents.run();
        handlingTick = false;
        entityManager.tick();
        blockEntities.tick();
    }

    /** Whether scheduled ticks or block events are running. */
    public boolean isHandlingTick() {
        return handlingTick;
    }

    public long gameTime() {
        return gameTime;
    }

    /** The time of day, which stands still unless the rule {@code advance_time} is switched on. */
    public long dayTime() {
        return dayTime;
    }

    public void setDayTime(long time) {
        dayTime = time;
    }

    public long seed() {
        return seed;
    }

    public RandomGenerator random() {
        return random;
    }

    public Hooks hooks() {
        return hooks;
    }

    public void setHooks(Hooks hooks) {
        this.hooks = hooks;
    }

    public GameRules gameRules() {
        return gameRules;
    }

    /** What {@code data ... storage} holds, by id. */
    public CompoundTag commandStorage() {
        return commandStorage;
    }

    public CommandRunner commandRunner() {
        return commandRunner;
    }

    public void setCommandRunner(CommandRunner runner) {
        commandRunner = runner;
    }

    public BlockGrid grid() {
        return grid;
    }

    public NeighborUpdater updates() {
        return updates;
    }

    @Override
    public SignalGetter signals() {
        return signals;
    }

    public LevelTicks<BlockType> scheduledTicks() {
        return scheduledTicks;
    }

    public LevelTicks<Fluid> fluidTicks() {
        return fluidTicks;
    }

    public BlockEvents blockEvents() {
        return blockEvents;
    }

    public BlockEntities blockEntities() {
        return blockEntities;
    }

    public EntityManager entityManager() {
        return entityManager;
    }

    public EntityIds entityIds() {
        return entityIds;
    }

    public Vibrations vibrations() {
        return vibrations;
    }

    public TorchToggles torchToggles() {
        return torchToggles;
    }

    RandomTicks randomTicks() {
        return randomTicks;
    }

    ForcedChunks chunks() {
        return chunks;
    }

    public BlockState getBlock(BlockPos pos) {
        return grid.get(pos.x(), pos.y(), pos.z());
    }

    /** The block on one side of a cell. */
    public BlockState getBlock(BlockPos pos, Direction side) {
        return grid.get(pos.x() + side.x(), pos.y() + side.y(), pos.z() + side.z());
    }

    public FluidState getFluid(BlockPos pos) {
        return getBlock(pos).fluid();
    }

    /** Writes a block with the flags of {@link UpdateFlags}. False if nothing changed. */
    public boolean setBlock(BlockPos pos, BlockState state, int flags) {
        return writer.set(pos, state, flags, BlockWriter.SHAPE_DEPTH);
    }

    /** Puts a block of a save into an empty cell, with no updates. */
    public void loadBlock(BlockPos pos, BlockState state) {
        grid.set(pos, state);
        randomTicks.blockChanged(pos, Blocks.AIR, state);
    }

    /** Removes a block, leaving any water that it held, and updates its neighbours. */
    public boolean removeBlock(BlockPos pos) {
        return setBlock(pos, getFluid(pos).block(), UpdateFlags.NORMAL);
    }

    /** Breaks a block. False if there was none. */
    public boolean destroyBlock(BlockPos pos, boolean drops) {
        return writer.destroy(pos, drops, BlockWriter.SHAPE_DEPTH);
    }

    /** Reports that the game would now do something at a cell that is not modelled, as in "a furnace would light". */
    public void notModelled(BlockPos pos, String what) {
        hooks.notModelled(this, pos, what);
    }

    /** Whether a side of the block in a cell can hold something. */
    public boolean isSturdy(BlockPos pos, Direction side, SupportType support) {
        BlockState state = getBlock(pos);
        BlockBehaviour behaviour = Behaviours.of(state);
        Shape shape = behaviour == BlockBehaviour.INERT ? state.collision() : behaviour.supportShape(this, pos, state);
        return shape.isCube() || shape.isSturdy(side, support);
    }

    /** The data of the block entity in a cell, with its id and position. */
    public Optional<CompoundTag> blockData(BlockPos pos) {
        return Optional.ofNullable(blockEntities.get(pos)).map(BlockEntity::save);
    }

    /** Loads data into the block entity in a cell, as {@code data merge} does. */
    public void setBlockData(BlockPos pos, CompoundTag nbt) {
        blockEntities.check(getBlock(pos), nbt);
        blockEntities.load(pos, nbt);
        updates.comparators(pos, getBlock(pos).type());
    }

    /** Adds a new entity and its riders. Empty if one of their UUIDs is in use. */
    public Optional<Entity> summon(String type, Vec3 position, CompoundTag nbt) {
        List<Entity> group = Entities.build(this, Storable.require(nbt).copy().putString("id", type));
        if (!entityManager.areNew(group)) {
            return Optional.empty();
        }
        for (Entity entity : group) {
            entity.setPosition(position);
            entityManager.add(entity, false);
        }
        return Optional.of(group.getFirst());
    }

    public void chooseNextEntityId(int id) {
        entityIds.chooseNextId(id);
    }

    /** Whether commands can reach a cell: it lies within two chunks of a forced one. */
    public boolean isLoaded(BlockPos pos) {
        return chunks.isLoaded(pos.chunk());
    }

    @Override
    public String dimension() {
        return DIMENSION;
    }

    @Override
    public String blockState(BlockPos pos) {
        return getBlock(pos).toString();
    }

    @Override
    public Optional<byte[]> blockEntityNbt(BlockPos pos) {
        return blockData(pos).map(Nbt::write);
    }

    @Override
    public long inventoryStamp(BlockPos pos) {
        return blockEntities.get(pos) instanceof InventoryContainer container
                ? container.inventory().stamp()
                : 0;
    }

    @Override
    public boolean isTestBlockTriggered(BlockPos pos) {
        return TestBlock.hasTriggered(this, pos);
    }

    @Override
    public String resolveBlockState(String state) {
        return Behaviours.requireModelled(BlockState.parse(state)).toString();
    }

    @Override
    public void place(List<PlacedBlock> blocks, Placement placement) {
        new StructurePlacer(this, blocks).place(placement);
    }

    @Override
    public void schedule(PendingTick tick) {
        if (tick.kind() == PendingTick.Kind.BLOCK) {
            scheduledTicks.schedule(tick.pos(), BlockType.of(tick.id()), tick.delay(), tick.priority());
        } else {
            fluidTicks.schedule(tick.pos(), Fluid.of(tick.id()), tick.delay(), tick.priority());
        }
    }

    @Override
    public List<PendingUpdate> pendingUpdates(Box box) {
        return Stream.concat(
                        Stream.concat(scheduledTicks.all().stream(), fluidTicks.all().stream())
                                .sorted(Comparator.comparingLong(LevelTicks.Tick::due))
                                .map(tick -> new PendingUpdate(PendingUpdate.Kind.SCHEDULED_TICK, tick.pos())),
                        blockEvents.positions().map(pos -> new PendingUpdate(PendingUpdate.Kind.BLOCK_EVENT, pos)))
                .filter(update -> box.contains(update.pos()))
                .toList();
    }

    @Override
    public void clearPendingUpdates(Box box) {
        scheduledTicks.clear(box);
        fluidTicks.clear(box);
        blockEvents.clear(box);
    }

    @Override
    public List<GameEntity> entities() {
        return Collections.unmodifiableList(entityManager.inTickOrder());
    }

    @Override
    public Optional<GameEntity> entity(UUID uuid) {
        return entityManager.byUuid(uuid).map(GameEntity.class::cast);
    }

    @Override
    public List<GameEntity> build(byte[] nbt) {
        return List.copyOf(Entities.build(this, Storable.read(nbt)));
    }

    @Override
    public boolean add(GameEntity entity) {
        return entityManager.add((Entity) entity, false);
    }

    @Override
    public void discard(GameEntity entity) {
        ((Entity) entity).discardWithoutDrops();
    }

    @Override
    public List<ChunkPos> forcedChunks() {
        return chunks.forced();
    }

    @Override
    public void setChunkForced(ChunkPos chunk, boolean forced) {
        if (chunks.setForced(chunk, forced)) {
            scheduledTicks.resume();
            fluidTicks.resume();
            blockEntities.markChanged();
            entityManager.chunkChanged(chunk);
        }
    }

    @Override
    public boolean isChunkTicking(ChunkPos chunk) {
        return chunks.isForced(chunk);
    }

    @Override
    public boolean use(Actor actor, BlockPos pos, Face face) {
        return ServerPlayerGameMode.useItemOn(this, new UseOnContext(actor, pos, face, ItemStack.EMPTY));
    }

    @Override
    public ItemUse useItem(Actor actor, BlockPos pos, Face face, byte[] stack) {
        UseOnContext click = new UseOnContext(actor, pos, face, ItemStack.fromNbt(Storable.read(stack)));
        boolean reacted = ServerPlayerGameMode.useItemOn(this, click);
        return new ItemUse(
                reacted,
                Optional.of(click.held())
                        .filter(held -> !held.isEmpty())
                        .map(held -> Nbt.write(held.writeTo(new CompoundTag()))));
    }

    @Override
    public void attack(Actor actor, BlockPos pos, Face face) {
        hooks.enterBlockAttack(this, actor, pos);
        try {
            BlockState state = getBlock(pos);
            Behaviours.of(state).attack(this, pos, state);
            if (state.type().breaksAtOnce()) {
                destroyBlock(pos, true);
            }
        } finally {
            hooks.leave();
        }
    }

    @Override
    public Optional<Hit> look(Actor actor, double range) {
        return new RayCast(actor, range).firstHit(this);
    }
}
