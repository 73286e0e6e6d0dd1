package net.minecraft.world.inventory;

public class AbstractContainerMenu {}
