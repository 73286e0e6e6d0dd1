package net.minecraft.server.permissions;

import java.util.function.Predicate;
import net.minecraft.commands.CommandSourceStack;

public class PermissionProviderCheck<T> implements Predicate<T> {
    @Override
    public boolean test(T source) {
        return ((CommandSourceStack) source).isOwner();
    }
}
