package net.minecraft.world.level.block;

public class Block {}
