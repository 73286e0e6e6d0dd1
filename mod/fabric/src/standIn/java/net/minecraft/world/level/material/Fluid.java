package net.minecraft.world.level.material;

public class Fluid {}
