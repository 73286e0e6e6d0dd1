package net.minecraft.resources;

public record ResourceKey<T>(Identifier identifier) {}
