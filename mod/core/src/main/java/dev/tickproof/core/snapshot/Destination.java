package dev.tickproof.core.snapshot;

import dev.tickproof.core.game.ChunkPos;
import dev.tickproof.core.game.World;
import dev.tickproof.core.ops.Session;
import dev.tickproof.core.schema.Args;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The world that a restore writes to, and the chunks forced for it. The constructor fails on the wrong server. */
final class Destination {
    private static final Duration LOAD_TIMEOUT = Duration.ofSeconds(30);

    private final World world;
    private final Scope scope;
    private final List<ChunkPos> unforced;
    private final long deadline = System.nanoTime() + LOAD_TIMEOUT.toNanos();

    Destination(Session session, Args args, Scope scope) {
        String instance = session.config().instance();
        if (args.has("instance") && !instance.equals(args.string("instance"))) {
            throw wrong("This server is the instance " + instance + ", not " + args.string("instance") + ".");
        }
        Path folder = session.folder().resolveSibling("");
        if (args.has("folder") && !isSameFolder(folder, args.string("folder"))) {
            throw wrong("This server runs in " + folder.toAbsolutePath() + ", not in " + args.string("folder") + ".");
        }
        this.scope = scope;
        world = session.game()
                .world(scope.dimension())
                .orElseThrow(() -> wrong("This server has no dimension " + scope.dimension() + "."));
        Set<ChunkPos> forced = Set.copyOf(world.forcedChunks());
        unforced =
                scope.chunks().stream().filter(chunk -> !forced.contains(chunk)).toList();
    }

    World world() {
        return world;
    }

    int chunksToForce() {
        return unforced.size();
    }

    void setForced(boolean forced) {
        unforced.forEach(chunk -> world.setChunkForced(chunk, forced));
    }

    /** Returns whether all the chunks are ticking, and fails the restore if they are not within the timeout. */
    boolean isLoaded() {
        boolean loaded = scope.chunks().stream().allMatch(world::isChunkTicking);
        if (!loaded && System.nanoTime() - deadline > 0) {
            throw new Failure(Fault.NOT_LOADED, "The chunks are not ticking after " + LOAD_TIMEOUT.toSeconds() + " s.");
        }
        return loaded;
    }

    private static boolean isSameFolder(Path own, String named) {
        try {
            return Files.isSameFile(own, Path.of(named));
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }

    private static Failure wrong(String reason) {
        return new Failure(Fault.WRONG_ENDPOINT, reason);
    }
}
