package dev.tickproof.core.watch;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.view.Views;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Logs direct edits of block entities in every region. It waits until the edit is over, to log what it led to. */
final class BlockEditRecorder {
    private final World world;
    private final Watch watch;
    private final Causes causes;
    /** The cells whose data was written, each with the action that did it. */
    private Map<BlockPos, Link> written = new LinkedHashMap<>();
    /** The cells that got another block, each with its change. */
    private Map<BlockPos, Link> set = new LinkedHashMap<>();

    BlockEditRecorder(World world, Watch watch, Causes causes) {
        this.world = world;
        this.watch = watch;
        this.causes = causes;
    }

    void blockChanged(BlockPos pos, String from, String to, Link change) {
        if (Link.isAction(causes.current()) && !Views.blockOf(from).equals(Views.blockOf(to))) {
            set.put(pos, change);
        }
    }

    void dataChanged(BlockPos pos) {
        Link cause = causes.current();
        if (Link.isAction(cause)) {
            written.put(pos, cause);
        }
    }

    /**
     * Logs the edits that have no event yet.
     *
     * @param told the cells whose new items have just been logged
     * @param edited receives each other cell whose data was written, with its event
     * @param placed receives each cell that got another block, with its event
     */
    void finish(Set<BlockPos> told, BiConsumer<BlockPos, Link> edited, BiConsumer<BlockPos, Link> placed) {
        if (written.isEmpty() && set.isEmpty()) {
            return;
        }
        written.forEach((pos, action) -> {
            if (!told.contains(pos) && !set.containsKey(pos)) {
                edited.accept(pos, link(pos, action));
            }
        });
        set.forEach(placed);
        written = new LinkedHashMap<>();
        set = new LinkedHashMap<>();
    }

    private Link link(BlockPos pos, Link action) {
        JsonObject data = Json.object(
                "pos", pos,
                "block", world.blockState(pos),
                "nbt", world.blockEntityNbt(pos).map(Views::snbt));
        return causes.link(watch.holds(pos), EventType.BLOCK_DATA_CHANGE, action, () -> data);
    }
}
