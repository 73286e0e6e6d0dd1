package dev.tickproof.core.watch;

import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.json.Json;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/** What last moved each entity, watched or not. */
final class EntityCauses {
    /** What can set an entity moving. */
    enum Mover {
        PISTON,
        CART,
        COMMAND,
        BLOCK
    }

    private final Causes causes;
    private final Predicate<UUID> isFollowed;
    private final Map<UUID, Link> byEntity = new HashMap<>();
    private final Set<UUID> removed = new HashSet<>();

    EntityCauses(Causes causes, Predicate<UUID> isFollowed) {
        this.causes = causes;
        this.isFollowed = isFollowed;
    }

    Link of(GameEntity entity) {
        return byEntity.get(entity.uuid());
    }

    void set(GameEntity entity, Link cause) {
        removed.remove(entity.uuid());
        if (cause == null) {
            byEntity.remove(entity.uuid());
        } else {
            byEntity.put(entity.uuid(), cause);
        }
    }

    /** Records a push. One move of a piston pushes an entity several times, but is logged once. */
    void pushed(GameEntity entity, Mover by, Link cause) {
        Link previous = of(entity);
        if (previous != null && previous.is(EventType.ENTITY_PUSHED, cause)) {
            return;
        }
        UUID uuid = entity.uuid();
        String type = entity.type();
        set(
                entity,
                causes.link(
                        isFollowed.test(uuid),
                        EventType.ENTITY_PUSHED,
                        cause,
                        () -> Json.object("uuid", uuid, "type", type, "by", by)));
    }

    /** The faster cart passes its cause to the slower. At equal speeds, the cart with the newer cause passes it on. */
    void collided(GameEntity first, Vec3 firstBefore, GameEntity second, Vec3 secondBefore) {
        if (first.velocity().equals(firstBefore) && second.velocity().equals(secondBefore)) {
            return;
        }
        int faster = Double.compare(groundSpeed(firstBefore), groundSpeed(secondBefore));
        if (faster > 0 || (faster == 0 && Link.newer(of(first), of(second)) == of(first))) {
            pushed(second, Mover.CART, of(first));
        } else {
            pushed(first, Mover.CART, of(second));
        }
    }

    /** Forgets the entity's cause when the tick ends. Until then, the items that it drops still need it. */
    void leaving(GameEntity entity) {
        removed.add(entity.uuid());
    }

    void tickEnded() {
        if (!removed.isEmpty()) {
            removed.forEach(byEntity::remove);
            removed.clear();
        }
    }

    private static double groundSpeed(Vec3 velocity) {
        return Math.hypot(velocity.x(), velocity.z());
    }
}
