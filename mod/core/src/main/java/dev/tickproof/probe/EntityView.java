package dev.tickproof.probe;

import java.util.List;
import java.util.UUID;

/**
 * A live view of an entity. It is valid until the {@link Probe} method that obtained it returns, after which all but
 * {@link #uuid} and {@link #type} throw {@link IllegalStateException}. To follow an entity over ticks, keep its UUID.
 */
public interface EntityView {
    /** Returns the entity's UUID, which stays the same over ticks and restarts. */
    UUID uuid();

    /** Returns the entity's type id, such as {@code minecraft:minecart}. */
    String type();

    /** Returns the position of the centre of the entity's feet. */
    Vector position();

    /** Returns the entity's velocity in blocks per tick. */
    Vector velocity();

    /** Returns the stacks in a container entity, or the one stack of an item entity. Other entities have none. */
    List<Item> items();

    /** Returns all of the entity's data as SNBT, with sorted keys and no spaces. */
    String nbt();
}
