package dev.tickproof.sim.save;

import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.NbtException;
import dev.tickproof.core.state.AtomicFiles;
import dev.tickproof.sim.world.Level;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Saves a world in a format of our own: one gzipped NBT file, and a count of the server's starts. */
public final class WorldSave {
    private static final int VERSION = 1;
    private static final String WORLD_FILE = "sim-world.nbt";
    private static final String STARTS_FILE = "sim-starts.nbt";

    private WorldSave() {}

    /**
     * Loads the world in a folder, or makes one with this seed if there is none. The start is counted at once, so that
     * UUIDs do not repeat even after a crash.
     *
     * @throws IOException with a message for the user, if the save cannot be read
     */
    public static Level open(Path folder, long seed) throws IOException {
        Files.createDirectories(folder);
        Path startsFile = folder.resolve(STARTS_FILE);
        long starts = Files.exists(startsFile) ? read(startsFile).getLong("starts", 0) : 0;
        Path worldFile = folder.resolve(WORLD_FILE);
        Level level = Files.exists(worldFile) ? load(worldFile, starts) : new Level(seed, starts, 0);
        write(startsFile, new CompoundTag().putLong("starts", starts + 1));
        return level;
    }

    /** Saves a world between two ticks. Whatever goes wrong, the folder holds the old save or the new one, whole. */
    public static void save(Level level, Path folder) throws IOException {
        write(folder.resolve(WORLD_FILE), LevelCodec.encode(level));
    }

    private static Level load(Path file, long starts) throws IOException {
        try {
            return LevelCodec.decode(read(file), starts);
        } catch (GameRefusal refusal) {
            throw damaged(file, refusal);
        }
    }

    private static CompoundTag read(Path file) throws IOException {
        CompoundTag nbt;
        try (InputStream bytes = Files.newInputStream(file);
                InputStream unpacked = new GZIPInputStream(bytes)) {
            nbt = Nbt.read(unpacked.readAllBytes());
        } catch (IOException | NbtException error) {
            throw damaged(file, error);
        }
        int version = nbt.getInt("version", 0);
        if (version != VERSION) {
            throw new IOException(file + " has save format version " + version + ", and this server reads version "
                    + VERSION + ". Open it with the Tickproof that wrote it.");
        }
        return nbt;
    }

    private static IOException damaged(Path file, Exception cause) {
        return new IOException(
                file + " cannot be read: " + cause.getMessage() + ". Put back a copy, or move it away to start afresh.",
                cause);
    }

    private static void write(Path file, CompoundTag nbt) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream packed = new GZIPOutputStream(bytes, 1 << 16)) {
            packed.write(Nbt.write(nbt.putInt("version", VERSION)));
        }
        AtomicFiles.writeDurable(file, bytes.toByteArray());
    }
}
