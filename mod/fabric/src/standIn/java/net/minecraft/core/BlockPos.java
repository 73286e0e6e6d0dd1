package net.minecraft.core;

public record BlockPos(int getX, int getY, int getZ) {
    @Override
    public String toString() {
        return getX + " " + getY + " " + getZ;
    }
}
