package dev.tickproof.core.watch;

import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Vec3;

/** A followed entity, and the state in which the log last showed it. */
final class FollowedEntity {
    final GameEntity entity;
    Vec3 position;
    Vec3 velocity;
    /** A bit for each region that it is in. */
    long regions;
    /** Whether its position and velocity were unchanged by the last tick in which the world advanced. */
    boolean resting = true;

    FollowedEntity(GameEntity entity, long regions) {
        this.entity = entity;
        this.position = entity.position();
        this.velocity = entity.velocity();
        this.regions = regions;
    }

    boolean hasChanged() {
        return !position.equals(entity.position()) || !velocity.equals(entity.velocity());
    }
}
