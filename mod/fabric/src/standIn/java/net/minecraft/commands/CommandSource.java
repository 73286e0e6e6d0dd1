package net.minecraft.commands;

import net.minecraft.network.chat.Component;

public interface CommandSource {
    void sendSystemMessage(Component message);

    default boolean acceptsSuccess() {
        return true;
    }

    default boolean acceptsFailure() {
        return true;
    }

    default boolean shouldInformAdmins() {
        return true;
    }
}
