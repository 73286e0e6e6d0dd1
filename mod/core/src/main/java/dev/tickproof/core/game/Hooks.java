package dev.tickproof.core.game;

import java.util.UUID;

/**
 * What a game tells core. Hooks only observe: core's never change the game and never throw. The defaults do nothing.
 *
 * <p>Each {@code enter} hook opens a scope, which {@link #leave} must close in a {@code finally}. Whatever happens in
 * between has that scope as its cause.
 */
public interface Hooks {
    Hooks NONE = new Hooks() {};

    /** After every server tick, frozen or not. {@code ran} is whether the world advanced. */
    default void tickEnded(boolean ran) {}

    /** Around a whole command line, from any sender. */
    default void enterCommand(CommandOrigin origin, String sender, String command) {}

    /** Around a right-click on a block, by a player or an operator. */
    default void enterBlockUse(World world, Actor actor, BlockPos pos) {}

    /** Around the start of a punch on a block. */
    default void enterBlockAttack(World world, Actor actor, BlockPos pos) {}

    /** Around a queued block event, also one that turns out to be stale. */
    default void enterBlockEvent(World world, BlockPos pos, int action, int parameter) {}

    /** Around a scheduled tick, also one whose block has gone. */
    default void enterBlockTick(World world, BlockPos pos) {}

    /** Around a fluid's scheduled tick, also one whose fluid has gone. A waterlogged block can have both kinds. */
    default void enterFluidTick(World world, BlockPos pos) {}

    /** Around the tick of a moving block, a hopper or another block entity. */
    default void enterBlockEntityTick(World world, BlockPos pos) {}

    default void enterEntityTick(GameEntity entity) {}

    /** Around a hopper's or dropper's attempt to move items. A source or destination that is unknown is null. */
    default void enterTransfer(World world, Holder from, Holder to) {}

    /** Around the actions that {@link #playerActionQueued} announced. */
    default void enterPlayerActions(UUID player) {}

    /** Closes the innermost scope. */
    default void leave() {}

    /** Inside {@link #enterTransfer}, when items really moved. */
    default void itemsMoved() {}

    /** When a cell takes another state, before any block reacts to it. */
    default void blockChanged(World world, BlockPos pos, String from, String to) {}

    /** After a block entity's data is written. An engine need only report what a call or a command does. */
    default void blockDataChanged(World world, BlockPos pos) {}

    /** When a block event is queued, also a duplicate. */
    default void blockEventQueued(World world, BlockPos pos, int action, int parameter) {}

    /** When a tick is scheduled for a block that had none pending. {@code due} is a game time. */
    default void blockTickScheduled(World world, BlockPos pos, long due) {}

    /** When a tick is scheduled for a fluid that had none pending. {@code due} is a game time. */
    default void fluidTickScheduled(World world, BlockPos pos, long due) {}

    /** After an entity other than a player joins a world, new or from the save. */
    default void entityAdded(GameEntity entity, boolean loaded) {}

    /**
     * Before an entity leaves its world, and before it spills anything. Repeats are ignored.
     *
     * @param reason the game's name for it: {@code KILLED}, {@code DISCARDED}, {@code UNLOADED_TO_CHUNK}, ...
     */
    default void entityRemoving(GameEntity entity, String reason) {}

    /** Before a teleport. */
    default void entityTeleporting(GameEntity entity, Vec3 destination) {}

    /** When a block that a piston is moving pushes or launches an entity. */
    default void entityPushed(GameEntity entity) {}

    /** After two carts collided, with the velocities that they had before. */
    default void cartsCollided(GameEntity first, Vec3 firstBefore, GameEntity second, Vec3 secondBefore) {}

    /** When a command gives a Carpet player something to do in a later tick. */
    default void playerActionQueued(UUID player) {}

    /** When a player's message is broadcast. */
    default void chat(Actor sender, String message) {}

    /**
     * When the embedded server reaches a rule that it lacks, so that the real game could differ from here on. It may
     * repeat in every tick. The real game never calls it.
     *
     * @param what what the real game would do, such as "a furnace would light"
     */
    default void notModelled(World world, BlockPos pos, String what) {}

    /** When the adapter's own part of a hook threw. */
    default void hookFailed(String hook, Throwable error) {}
}
