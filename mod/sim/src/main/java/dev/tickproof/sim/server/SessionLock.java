package dev.tickproof.sim.server;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The game's {@code DirectoryLock}: keeps a second server out of a world. The lock ends with the process. */
final class SessionLock {
    private SessionLock() {}

    /** Locks the world's folder, which is made if missing, until the result is closed. */
    static Closeable acquire(Path worldDir) throws IOException {
        FileChannel channel = open(worldDir);
        if (!tryLock(channel)) {
            channel.close();
            throw new IOException("The world " + worldDir + " is in use: another server holds its session.lock."
                    + " Stop that server, or change level-name in server.properties.");
        }
        return channel;
    }

    private static FileChannel open(Path worldDir) throws IOException {
        try {
            Files.createDirectories(worldDir);
            return FileChannel.open(
                    worldDir.resolve("session.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (FileSystemException e) {
            throw new IOException("The world " + worldDir + " cannot be opened. Make it a writable folder.", e);
        }
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException _) {
            return false;
        }
    }
}
