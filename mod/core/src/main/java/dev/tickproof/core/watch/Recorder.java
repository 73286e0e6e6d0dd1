package dev.tickproof.core.watch;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.CommandOrigin;
import dev.tickproof.core.game.Game;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Holder;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.view.Views;
import dev.tickproof.core.watch.EntityCauses.Mover;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Turns hooks into audit events with their causes. */
public final class Recorder implements Hooks {
    /** Matches the commands that carry a call over RCON. They contain its token, and are never logged. */
    private static final Pattern RCON_TRANSPORT_COMMAND = Pattern.compile("/?tickproof (put|get) ");

    private static final Consumer<Link> NOTHING = _ -> {};

    private final Game game;
    private final AuditLog log;
    private final Causes causes;
    private final Runnable onForeignInput;
    private final Map<UUID, Link> queuedPlayerActions = new HashMap<>();
    private final NotModelledRecorder notModelled;
    private WatchedWorld watched;
    private JsonObject howClicked = new JsonObject();
    private boolean muted;
    private long entitiesAdded;

    /** {@code onForeignInput} runs for each command or click that belongs to no call. */
    public Recorder(Game game, AuditLog log, Causes causes, Runnable onForeignInput) {
        this.game = game;
        this.log = log;
        this.causes = causes;
        this.onForeignInput = onForeignInput;
        notModelled = new NotModelledRecorder(log, causes);
    }

    /** Sets what is watched. If that is unchanged, the causes of pending work are kept. */
    public void watch(World world, Watch watch) {
        if (watched == null || !watched.watch.equals(watch)) {
            watched = new WatchedWorld(world, watch, causes, game::gameTime);
        }
    }

    public Optional<Watch> watch() {
        return Optional.ofNullable(watched).map(each -> each.watch);
    }

    /** Whether it is of a watched type and is, or has been, inside a region. */
    public boolean follows(GameEntity entity) {
        return watched != null
                && (watched.entities.follows(entity)
                        || (watched.watch.entityTypes().contains(entity.type())
                                && watched.watch.regionsAt(entity.position()) != 0));
    }

    /** Returns what the engine could not model since this was last called, whether or not it was logged. */
    public List<JsonObject> takeNotModelled() {
        return notModelled.take();
    }

    public long entitiesAdded() {
        return entitiesAdded;
    }

    /**
     * Opens a scope in which the world may be edited in ways that have no hook. The world is compared before as well as
     * after, so that the edit is not blamed for anyone else's changes.
     */
    public void enterEdit(Link cause) {
        enterEdit(cause, NOTHING, () -> {});
    }

    /** Runs writes without logging them, then watches again from the new state. Never use it during an experiment. */
    public void unwatched(Runnable writes) {
        WatchedWorld before = watched;
        watched = null;
        try {
            writes.run();
        } finally {
            if (before != null) {
                watch(before.world, before.watch);
            }
        }
    }

    /** Drops the pending updates inside a box, and their causes with them. */
    public void clearPendingUpdates(World world, Box box) {
        world.clearPendingUpdates(box);
        if (records(world)) {
            watched.pending.clear(box);
        }
    }

    /** Runs one of core's own read-only commands without logging it. */
    public <T> T unlogged(Supplier<T> query) {
        muted = true;
        try {
            return query.get();
        } finally {
            muted = false;
        }
    }

    /** Runs an operator's use of a block, and logs with it what a control run needs to repeat it. */
    public <T> T clicking(JsonObject how, Supplier<T> use) {
        howClicked = how;
        try {
            return use.get();
        } finally {
            howClicked = new JsonObject();
        }
    }

    @Override
    public void tickEnded(boolean ran) {
        if (isRecording()) {
            watched.tickEnded(ran);
        }
    }

    @Override
    public void enterCommand(CommandOrigin origin, String sender, String command) {
        if (muted || RCON_TRANSPORT_COMMAND.matcher(command).lookingAt()) {
            causes.enterUnknown();
        } else {
            JsonObject data = Json.object("origin", origin, "sender", sender, "command", command);
            enterInput(EventType.COMMAND, data, isRecording() ? watched.entities.beforeCommand(command) : NOTHING);
        }
    }

    @Override
    public void enterBlockUse(World world, Actor actor, BlockPos pos) {
        JsonObject use = click(world, actor, pos);
        use.asMap().putAll(howClicked.asMap());
        enterInput(EventType.BLOCK_USE, use, NOTHING);
    }

    @Override
    public void enterBlockAttack(World world, Actor actor, BlockPos pos) {
        enterInput(EventType.BLOCK_ATTACK, click(world, actor, pos), NOTHING);
    }

    @Override
    public void enterBlockEvent(World world, BlockPos pos, int action, int parameter) {
        Link event = records(world) ? watched.blocks.eventRuns(pos, action, parameter) : null;
        causes.enter(() -> event);
    }

    @Override
    public void enterBlockTick(World world, BlockPos pos) {
        if (records(world)) {
            watched.enterBlockTick(pos, game.gameTime());
        } else {
            causes.enterUnknown();
        }
    }

    @Override
    public void enterFluidTick(World world, BlockPos pos) {
        Link tick = records(world) ? watched.blocks.fluidTickRuns(pos, game.gameTime()) : null;
        causes.enter(() -> tick);
    }

    @Override
    public void enterBlockEntityTick(World world, BlockPos pos) {
        if (records(world)) {
            watched.enterBlockEntityTick(pos);
        } else {
            causes.enterUnknown();
        }
    }

    @Override
    public void enterEntityTick(GameEntity entity) {
        causes.enter(() -> records(entity.world()) ? watched.entities.movers().of(entity) : null);
    }

    @Override
    public void enterTransfer(World world, Holder from, Holder to) {
        if (records(world)) {
            watched.enterTransfer(from, to);
        } else {
            causes.enterUnknown();
        }
    }

    @Override
    public void enterPlayerActions(UUID player) {
        causes.enter(() -> queuedPlayerActions.get(player));
    }

    @Override
    public void leave() {
        causes.leave();
        if (isRecording()) {
            watched.pending.scopeEnded();
        }
    }

    @Override
    public void itemsMoved() {
        if (isRecording()) {
            watched.itemsMoved();
        }
    }

    @Override
    public void blockChanged(World world, BlockPos pos, String from, String to) {
        if (records(world)) {
            watched.blockChanged(pos, from, to);
        }
    }

    @Override
    public void blockDataChanged(World world, BlockPos pos) {
        if (records(world)) {
            watched.blockDataChanged(pos);
        }
    }

    @Override
    public void blockEventQueued(World world, BlockPos pos, int action, int parameter) {
        if (records(world)) {
            watched.pending.eventQueued(pos, action, parameter);
        }
    }

    @Override
    public void blockTickScheduled(World world, BlockPos pos, long due) {
        if (records(world)) {
            watched.pending.tickScheduled(pos, due);
        }
    }

    @Override
    public void fluidTickScheduled(World world, BlockPos pos, long due) {
        if (records(world)) {
            watched.pending.fluidTickScheduled(pos, due);
        }
    }

    @Override
    public void entityAdded(GameEntity entity, boolean loaded) {
        entitiesAdded++;
        if (records(entity.world())) {
            watched.entities.added(entity, loaded);
        }
    }

    @Override
    public void entityRemoving(GameEntity entity, String reason) {
        if (records(entity.world())) {
            watched.entities.removing(entity, reason);
        }
    }

    @Override
    public void entityTeleporting(GameEntity entity, Vec3 destination) {
        if (records(entity.world())) {
            watched.entities.teleporting(entity, destination);
        }
    }

    @Override
    public void entityPushed(GameEntity entity) {
        if (records(entity.world())) {
            watched.entities.movers().pushed(entity, Mover.PISTON, causes.current());
        }
    }

    @Override
    public void cartsCollided(GameEntity first, Vec3 firstBefore, GameEntity second, Vec3 secondBefore) {
        if (records(first.world())) {
            watched.entities.movers().collided(first, firstBefore, second, secondBefore);
        }
    }

    @Override
    public void playerActionQueued(UUID player) {
        queuedPlayerActions.put(player, causes.current());
    }

    @Override
    public void notModelled(World world, BlockPos pos, String what) {
        notModelled.reached(world, pos, what, records(world) ? watched : null);
    }

    /** Logs a command or click. One with no cause came from outside Tickproof, even if it arrives during a step. */
    private void enterInput(EventType type, JsonObject data, Consumer<Link> findEdits) {
        Link parent = causes.current();
        if (parent != null) {
            enterEdit(causes.logged(type, parent, data), findEdits, () -> {});
            return;
        }
        onForeignInput.run();
        String interrupted = log.swapDuring(null);
        enterEdit(causes.logged(type, null, data), findEdits, () -> log.swapDuring(interrupted));
    }

    private void enterEdit(Link cause, Consumer<Link> findEdits, Runnable afterwards) {
        causes.enter(cause, () -> {
            try {
                compare(cause);
                findEdits.accept(cause);
            } finally {
                afterwards.run();
            }
        });
        compare(null);
    }

    private void compare(Link cause) {
        if (isRecording()) {
            watched.compare(cause);
        }
    }

    private static JsonObject click(World world, Actor actor, BlockPos pos) {
        return Json.object("actor", Views.actor(actor), "pos", pos, "block", world.blockState(pos));
    }

    private boolean isRecording() {
        return watched != null && log.status() == AuditLog.Status.ON;
    }

    private boolean records(World world) {
        return isRecording() && world == watched.world;
    }
}
