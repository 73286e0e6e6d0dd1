package dev.tickproof.core.state;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Writes files that are either whole or absent. */
public final class AtomicFiles {
    /** Windows refuses to replace a file while another program, such as a virus scanner, has it open. */
    private static final int MOVE_ATTEMPTS = System.getProperty("os.name").startsWith("Windows") ? 500 : 1;

    private static final Duration MOVE_PAUSE = Duration.ofMillis(10);

    private enum Kind {
        PLAIN,
        PRIVATE,
        DURABLE
    }

    private AtomicFiles() {}

    public static void write(Path path, String text) throws IOException {
        replace(path, text.getBytes(StandardCharsets.UTF_8), Kind.PLAIN);
    }

    /** Waits until the content is on disk, so that even a power cut leaves the old file or the new one. */
    public static void writeDurable(Path path, byte[] content) throws IOException {
        replace(path, content, Kind.DURABLE);
    }

    /** Writes a file that only its owner can read. */
    public static void writePrivate(Path path, String text) throws IOException {
        replace(path, text.getBytes(StandardCharsets.UTF_8), Kind.PRIVATE);
    }

    private static void replace(Path path, byte[] content, Kind kind) throws IOException {
        // One level only: a server whose folder was deleted must not make it again.
        Path folder = path.resolveSibling("");
        if (!Files.isDirectory(folder)) {
            Files.createDirectory(folder);
        }
        Path temporary = path.resolveSibling(path.getFileName() + ".tmp");
        try {
            Files.writeString(temporary, "");
            if (kind == Kind.PRIVATE) {
                restrictToOwner(temporary);
            }
            try (FileOutputStream file = new FileOutputStream(temporary.toFile())) {
                file.write(content);
                if (kind == Kind.DURABLE) {
                    file.getFD().sync();
                }
            }
            move(temporary, path);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private static void move(Path source, Path target) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
                return;
            } catch (FileSystemException e) {
                if (attempt == MOVE_ATTEMPTS) {
                    throw e;
                }
                LockSupport.parkNanos(MOVE_PAUSE.toNanos());
            }
        }
    }

    private static void restrictToOwner(Path path) throws IOException {
        PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        AclFileAttributeView acl = Files.getFileAttributeView(path, AclFileAttributeView.class);
        if (posix != null) {
            posix.setPermissions(PosixFilePermissions.fromString("rw-------"));
        } else if (acl != null) {
            acl.setAcl(List.of(AclEntry.newBuilder()
                    .setType(AclEntryType.ALLOW)
                    .setPrincipal(acl.getOwner())
                    .setPermissions(AclEntryPermission.values())
                    .build()));
        }
    }
}
