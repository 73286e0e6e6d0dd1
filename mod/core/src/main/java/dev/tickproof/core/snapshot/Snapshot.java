package dev.tickproof.core.snapshot;

import com.google.gson.JsonObject;
import dev.tickproof.core.schema.Args;
import java.util.List;

/**
 * A snapshot file whose counts and hashes have been recomputed and agree.
 *
 * @param operators arguments for {@code operator.spawn}
 * @param pending how many updates were pending, which no restore brings back
 */
record Snapshot(Scope scope, List<Args> operators, int pending, Contents contents, JsonObject summary) {
    /**
     * Whether nothing was pending or moving. A moving block's NBT lacks part of its progress, so it cannot be resumed.
     */
    boolean isAtRest() {
        return pending == 0 && contents.blocks().stream().noneMatch(block -> Blocks.isMoving(block.state()));
    }
}
