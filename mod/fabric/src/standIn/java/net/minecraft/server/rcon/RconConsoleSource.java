package net.minecraft.server.rcon;

import net.minecraft.commands.CommandSource;
import net.minecraft.network.chat.Component;

public class RconConsoleSource implements CommandSource {
    @Override
    public void sendSystemMessage(Component message) {}
}
