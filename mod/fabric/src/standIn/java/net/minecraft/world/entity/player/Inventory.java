package net.minecraft.world.entity.player;

public class Inventory {
    public boolean holdsSomething;

    public void clearContent() {
        holdsSomething = false;
    }
}
