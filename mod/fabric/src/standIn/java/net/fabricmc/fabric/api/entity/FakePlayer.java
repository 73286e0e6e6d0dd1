package net.fabricmc.fabric.api.entity;

import com.mojang.authlib.GameProfile;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.level.ServerPlayer;

public class FakePlayer extends ServerPlayer {
    protected FakePlayer(ServerLevel level, GameProfile profile) {
        super(level, profile);
    }
}
