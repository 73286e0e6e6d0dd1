package net.minecraft.world.level.entity;

import java.util.function.Predicate;

public class PersistentEntitySectionManager<T extends EntityAccess> {
    private final Predicate<T> store;

    public PersistentEntitySectionManager(Predicate<T> store) {
        this.store = store;
    }

    public boolean add(T entity, boolean loaded) {
        return addEntity(entity, loaded);
    }

    private boolean addEntity(T entity, boolean loaded) {
        return store.test(entity);
    }
}
