package net.fabricmc.loader.api;

import java.nio.file.Path;

public interface FabricLoader {
    String GAME_DIR = "stand-in.game-dir";

    static FabricLoader getInstance() {
        return () -> Path.of(System.getProperty(GAME_DIR));
    }

    Path getGameDir();
}
