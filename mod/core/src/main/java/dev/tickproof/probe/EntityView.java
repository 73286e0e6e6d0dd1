package dev.tickproof.probe;

import java.util.List;
import java.util.UUID;

/** An entity as it is now. To remember one between ticks, keep its UUID. */
public interface EntityView {
    UUID uuid();

    /** Such as {@code minecraft:minecart}. */
    String type();

    Vector position();

    /** In blocks per tick. */
    Vector velocity();

    /** What a container entity holds, or the stack that an item entity is. */
    List<Item> items();

    /** All its data as SNBT. */
    String nbt();
}
