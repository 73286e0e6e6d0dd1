package dev.tickproof.core.watch;

import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Vec3;

/** An entity of a watched type, and the state in which it was last seen. */
final class FollowedEntity {
    final GameEntity entity;
    Vec3 position;
    Vec3 velocity;
    /** A bit for each region that it is in. */
    long regions;
    /** Whether its position and velocity were unchanged by the last tick in which the world advanced. */
    boolean resting = true;
    /** The last edit of its data since the world last advanced. */
    Link edit;
    /** The cause of its last teleport. */
    Link teleportedBy;

    FollowedEntity(GameEntity entity, long regions) {
        this.entity = entity;
        this.position = entity.position();
        this.velocity = entity.velocity();
        this.regions = regions;
    }

    void markSeen() {
        position = entity.position();
        velocity = entity.velocity();
    }

    /** Such an item's velocity never settles: it gathers gravity for three ticks, and loses it in the fourth. */
    boolean isItemLyingStill() {
        return "minecraft:item".equals(entity.type()) && position.equals(entity.position());
    }

    boolean hasChanged() {
        return !position.equals(entity.position()) || !velocity.equals(entity.velocity());
    }
}
