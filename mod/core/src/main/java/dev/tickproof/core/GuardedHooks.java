package dev.tickproof.core;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.CommandOrigin;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Holder;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import dev.tickproof.core.ops.Session;
import dev.tickproof.core.player.Chat;
import dev.tickproof.core.probes.Probes;
import dev.tickproof.core.rpc.Dispatcher;
import dev.tickproof.core.watch.HookGuard;
import dev.tickproof.core.watch.Recorder;
import java.util.UUID;

/** The {@link Hooks} that core gives to the game. Each forwards to the parts of core that need it, and never throws. */
final class GuardedHooks implements Hooks {
    private final Session session;
    private final HookGuard guard;
    private final Recorder recorder;
    private final Probes probes;
    private final Dispatcher dispatcher;

    GuardedHooks(Session session, Probes probes, Dispatcher dispatcher) {
        this.probes = probes;
        this.session = session;
        this.guard = session.guard();
        this.recorder = session.recorder();
        this.dispatcher = dispatcher;
    }

    @Override
    public void tickEnded(boolean ran) {
        session.watchdog().tickEnded();
        if (ran) {
            session.countTick();
        }
        guard.timed("tickEnded", () -> recorder.tickEnded(ran));
        if (ran) {
            guard.run("tickEnded", probes::tickRan);
        }
        guard.run("tickEnded", () -> dispatcher.tickEnded(ran));
    }

    @Override
    public void enterCommand(CommandOrigin origin, String sender, String command) {
        guard.enter("enterCommand", () -> recorder.enterCommand(origin, sender, command));
    }

    @Override
    public void enterBlockUse(World world, Actor actor, BlockPos pos) {
        guard.enter("enterBlockUse", () -> recorder.enterBlockUse(world, actor, pos));
    }

    @Override
    public void enterBlockAttack(World world, Actor actor, BlockPos pos) {
        guard.enter("enterBlockAttack", () -> recorder.enterBlockAttack(world, actor, pos));
    }

    @Override
    public void enterBlockEvent(World world, BlockPos pos, int action, int parameter) {
        guard.enter("enterBlockEvent", () -> recorder.enterBlockEvent(world, pos, action, parameter));
    }

    @Override
    public void enterBlockTick(World world, BlockPos pos) {
        guard.enter("enterBlockTick", () -> recorder.enterBlockTick(world, pos));
    }

    @Override
    public void enterFluidTick(World world, BlockPos pos) {
        guard.enter("enterFluidTick", () -> recorder.enterFluidTick(world, pos));
    }

    @Override
    public void enterBlockEntityTick(World world, BlockPos pos) {
        guard.enter("enterBlockEntityTick", () -> recorder.enterBlockEntityTick(world, pos));
    }

    @Override
    public void enterEntityTick(GameEntity entity) {
        guard.run("enterEntityTick", () -> recorder.enterEntityTick(entity));
    }

    @Override
    public void enterTransfer(World world, Holder from, Holder to) {
        guard.enter("enterTransfer", () -> recorder.enterTransfer(world, from, to));
    }

    @Override
    public void enterPlayerActions(UUID player) {
        guard.run("enterPlayerActions", () -> recorder.enterPlayerActions(player));
    }

    @Override
    public void leave() {
        guard.run("leave", recorder::leave);
    }

    @Override
    public void itemsMoved() {
        guard.timed("itemsMoved", recorder::itemsMoved);
    }

    @Override
    public void blockChanged(World world, BlockPos pos, String from, String to) {
        guard.timed("blockChanged", () -> recorder.blockChanged(world, pos, from, to));
    }

    @Override
    public void blockDataChanged(World world, BlockPos pos) {
        guard.timed("blockDataChanged", () -> recorder.blockDataChanged(world, pos));
    }

    @Override
    public void blockEventQueued(World world, BlockPos pos, int action, int parameter) {
        guard.timed("blockEventQueued", () -> recorder.blockEventQueued(world, pos, action, parameter));
    }

    @Override
    public void blockTickScheduled(World world, BlockPos pos, long due) {
        guard.timed("blockTickScheduled", () -> recorder.blockTickScheduled(world, pos, due));
    }

    @Override
    public void fluidTickScheduled(World world, BlockPos pos, long due) {
        guard.timed("fluidTickScheduled", () -> recorder.fluidTickScheduled(world, pos, due));
    }

    @Override
    public void entityAdded(GameEntity entity, boolean loaded) {
        guard.timed("entityAdded", () -> recorder.entityAdded(entity, loaded));
    }

    @Override
    public void entityRemoving(GameEntity entity, String reason) {
        // Probes first, so that what they see of a removal is logged before it.
        guard.run("entityRemoving", () -> probes.entityRemoving(entity, reason));
        guard.timed("entityRemoving", () -> recorder.entityRemoving(entity, reason));
    }

    @Override
    public void entityTeleporting(GameEntity entity, Vec3 destination) {
        guard.timed("entityTeleporting", () -> recorder.entityTeleporting(entity, destination));
    }

    @Override
    public void entityPushed(GameEntity entity) {
        guard.timed("entityPushed", () -> recorder.entityPushed(entity));
    }

    @Override
    public void cartsCollided(GameEntity first, Vec3 firstBefore, GameEntity second, Vec3 secondBefore) {
        guard.run("cartsCollided", () -> recorder.cartsCollided(first, firstBefore, second, secondBefore));
    }

    @Override
    public void playerActionQueued(UUID player) {
        guard.run("playerActionQueued", () -> recorder.playerActionQueued(player));
    }

    @Override
    public void chat(Actor sender, String message) {
        guard.timed("chat", () -> session.chat().add(sender, message, Chat.Taken.BROADCAST));
    }

    @Override
    public void notModelled(World world, BlockPos pos, String what) {
        guard.timed("notModelled", () -> recorder.notModelled(world, pos, what));
    }

    @Override
    public void hookFailed(String hook, Throwable error) {
        guard.failed(hook, error);
    }
}
