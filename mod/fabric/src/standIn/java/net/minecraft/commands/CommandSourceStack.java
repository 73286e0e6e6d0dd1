package net.minecraft.commands;

import java.util.function.Supplier;
import net.minecraft.network.chat.Component;
import net.minecraft.server.permissions.LevelBasedPermissionSet;
import net.minecraft.server.permissions.PermissionSet;
import net.minecraft.world.entity.Entity;

public class CommandSourceStack {
    public static final String FAILURE = "failure: ";

    private final String name;
    private final Entity entity;
    private CommandSource source;
    private CommandResultCallback callback = (_, _) -> {};
    private boolean owner = true;

    public CommandSourceStack(CommandSource source, String name, Entity entity) {
        this.source = source;
        this.name = name;
        this.entity = entity;
    }

    public CommandSourceStack withSource(CommandSource value) {
        CommandSourceStack copy = copy();
        copy.source = value;
        return copy;
    }

    public CommandSourceStack withCallback(CommandResultCallback value) {
        CommandSourceStack copy = copy();
        copy.callback = value;
        return copy;
    }

    public CommandSourceStack withPermission(PermissionSet permissions) {
        CommandSourceStack copy = copy();
        copy.owner = permissions != LevelBasedPermissionSet.GAMEMASTER;
        return copy;
    }

    public boolean isOwner() {
        return owner;
    }

    public CommandResultCallback callback() {
        return callback;
    }

    public String getTextName() {
        return name;
    }

    public Entity getEntity() {
        return entity;
    }

    public void sendSuccess(Supplier<Component> message, boolean broadcast) {
        if (source.acceptsSuccess()) {
            source.sendSystemMessage(message.get());
        }
        if (broadcast && source.shouldInformAdmins()) {
            source.sendSystemMessage(Component.literal("(the admins were told)"));
        }
    }

    public void sendFailure(Component message) {
        if (source.acceptsFailure()) {
            source.sendSystemMessage(Component.literal(FAILURE + message.getString()));
        }
    }

    private CommandSourceStack copy() {
        CommandSourceStack copy = new CommandSourceStack(source, name, entity);
        copy.callback = callback;
        copy.owner = owner;
        return copy;
    }
}
