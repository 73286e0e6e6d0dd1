package net.minecraft.network.chat;

public record PlayerChatMessage(String signedContent) {}
