package net.minecraft.server.permissions;

public interface LevelBasedPermissionSet extends PermissionSet {
    LevelBasedPermissionSet GAMEMASTER = new LevelBasedPermissionSet() {};
}
