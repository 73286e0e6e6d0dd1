package dev.tickproof.sim.command;

import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** Who runs a command, from where, and where its messages go. {@code execute} derives one source from another. */
record CommandSourceStack(
        CommandHost host,
        Consumer<String> feedback,
        String name,
        Optional<Entity> entity,
        Vec3 position,
        float yaw,
        float pitch) {

    /** A sender that is not an entity, positioned at the origin. */
    static CommandSourceStack of(CommandHost host, String name, Consumer<String> feedback) {
        return new CommandSourceStack(host, feedback, name, Optional.empty(), Vec3.ZERO, 0, 0);
    }

    Level level() {
        return host.level();
    }

    CommandSourceStack as(Entity other) {
        return new CommandSourceStack(host, feedback, other.displayName(), Optional.of(other), position, yaw, pitch);
    }

    CommandSourceStack at(Entity other) {
        return new CommandSourceStack(host, feedback, name, entity, other.position(), other.yaw(), other.pitch());
    }

    CommandSourceStack positioned(Vec3 point) {
        return new CommandSourceStack(host, feedback, name, entity, point, yaw, pitch);
    }

    /** Sends a message, formatted the same in every locale. */
    void tell(String format, Object... values) {
        feedback.accept(String.format(Locale.ROOT, format, values));
    }
}
