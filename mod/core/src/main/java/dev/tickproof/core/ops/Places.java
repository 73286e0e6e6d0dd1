package dev.tickproof.core.ops;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.ChunkPos;
import dev.tickproof.core.game.World;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.watch.Watch;

/** Finds the part of the world that a call names, and checks that it can be worked on. */
public final class Places {
    /** The most cells that one call reads, since the game waits meanwhile. */
    public static final int MAX_CELLS = 1 << 20;

    static final String OVERWORLD = "minecraft:overworld";

    private Places() {}

    /** The argument {@code dimension}, else the watched dimension, else the overworld. */
    public static World world(Session session, Args args) {
        return world(
                session,
                args.optional("dimension", Args::id)
                        .or(() -> session.recorder().watch().map(Watch::dimension))
                        .orElse(OVERWORLD));
    }

    public static World world(Session session, String dimension) {
        return session.game()
                .world(dimension)
                .orElseThrow(() -> new Refusal(
                        Refusal.Code.NOT_FOUND,
                        "This server has no dimension " + dimension + ".",
                        "Use " + OVERWORLD + "."));
    }

    /**
     * Returns the call's box or, without one, the box around the regions whose blocks are watched. Refuses a box that
     * is too large or not loaded.
     */
    public static Box readableBox(Session session, World world, Args args) {
        Box box = args.box()
                .or(() -> session.recorder().watch().stream()
                        .flatMap(watch -> watch.blockBoxes().stream())
                        .reduce(Box::span))
                .orElseThrow(() -> Refusal.badArgument(
                        "No box was given, and no blocks are watched.", "Pass corner and opposite."));
        requireCells(box.volume());
        requireLoaded(world, box);
        return box;
    }

    public static void requireCells(double cells) {
        if (cells > MAX_CELLS) {
            throw Refusal.badArgument(
                    "That is " + (long) cells + " cells; the most is " + MAX_CELLS + ".", "Choose a smaller box.");
        }
    }

    public static void requireLoaded(World world, Box box) {
        box.chunks().forEach(chunk -> requireLoaded(world, chunk));
    }

    /** Refuses a chunk that is not ticking. The real game would load it on a read, and hide an entity added to it. */
    public static void requireLoaded(World world, ChunkPos chunk) {
        if (!world.isChunkTicking(chunk)) {
            BlockPos corner = new BlockPos(chunk.x() << 4, 0, chunk.z() << 4);
            throw new Refusal(
                    Refusal.Code.NOT_LOADED,
                    "Chunk [" + chunk.x() + ", " + chunk.z() + "] is not loaded and ticking.",
                    "Call load for the area, or run the command: forceload add " + corner.x() + " " + corner.z());
        }
    }
}
