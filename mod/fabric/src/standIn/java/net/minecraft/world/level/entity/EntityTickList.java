package net.minecraft.world.level.entity;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import net.minecraft.world.entity.Entity;

/** As in the game, it cannot be iterated twice at once, and may still hold removed entities. */
public class EntityTickList {
    private final Collection<Entity> entities;
    private boolean iterating;

    public EntityTickList(Collection<Entity> entities) {
        this.entities = entities;
    }

    public void forEach(Consumer<Entity> action) {
        if (iterating) {
            throw new UnsupportedOperationException("already iterating");
        }
        iterating = true;
        try {
            List.copyOf(entities).forEach(action);
        } finally {
            iterating = false;
        }
    }
}
