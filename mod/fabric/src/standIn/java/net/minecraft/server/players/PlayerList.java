package net.minecraft.server.players;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.network.chat.ChatType;
import net.minecraft.network.chat.PlayerChatMessage;
import net.minecraft.server.level.ServerPlayer;

public class PlayerList {
    private final List<ServerPlayer> players = new ArrayList<>();

    public List<ServerPlayer> getPlayers() {
        return players;
    }

    public void broadcastChatMessage(PlayerChatMessage message, ServerPlayer sender, ChatType.Bound type) {}
}
