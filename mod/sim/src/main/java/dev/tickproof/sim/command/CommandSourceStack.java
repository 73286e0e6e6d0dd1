package dev.tickproof.sim.command;

import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Who runs a command, from where, and where its messages go. {@code execute} derives one source from another. */
record CommandSourceStack(
        CommandHost host,
        Consumer<String> feedback,
        Consumer<OptionalInt> onResult,
        String name,
        Optional<Entity> entity,
        Vec3 position,
        float yaw,
        float pitch) {

    /** A sender that is not an entity, positioned at the origin. */
    static CommandSourceStack of(CommandHost host, String name, Consumer<String> feedback) {
        return new CommandSourceStack(host, feedback, _ -> {}, name, Optional.empty(), Vec3.ZERO, 0, 0);
    }

    Level level() {
        return host.level();
    }

    CommandSourceStack as(Entity other) {
        return new CommandSourceStack(
                host, feedback, onResult, other.displayName(), Optional.of(other), position, yaw, pitch);
    }

    CommandSourceStack at(Entity other) {
        return positioned(other.position()).rotated(other.yaw(), other.pitch());
    }

    CommandSourceStack positioned(Vec3 point) {
        return new CommandSourceStack(host, feedback, onResult, name, entity, point, yaw, pitch);
    }

    CommandSourceStack rotated(float newYaw, float newPitch) {
        return new CommandSourceStack(host, feedback, onResult, name, entity, position, newYaw, newPitch);
    }

    /** Adds a listener that gets the command's result, or none if it failed. */
    CommandSourceStack reportingTo(Consumer<OptionalInt> listener) {
        return new CommandSourceStack(host, feedback, onResult.andThen(listener), name, entity, position, yaw, pitch);
    }

    /** Runs a command other than {@code execute}, and tells the listeners how it ended. */
    int perform(Action command) {
        int result;
        try {
            result = command.run(this);
        } catch (CommandException e) {
            onResult.accept(OptionalInt.empty());
            throw e;
        }
        onResult.accept(OptionalInt.of(result));
        return result;
    }

    /** Sends a message, formatted the same in every locale. */
    void tell(String format, Object... values) {
        feedback.accept(String.format(Locale.ROOT, format, values));
    }
}
