package dev.tickproof.core.watch;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.view.Views;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** A watched container, and the items that the log last showed in it. */
final class Inventory {
    private final LongSupplier stamp;
    private final Supplier<Optional<byte[]>> nbt;
    private final Supplier<JsonObject> owner;
    private long seenStamp;
    /** Kept in binary, which takes a tenth of the memory of its JSON. */
    private Optional<byte[]> seen = Optional.empty();

    /** The transfer that has touched it since it was last compared. */
    Link transfer;

    private Inventory(LongSupplier stamp, Supplier<Optional<byte[]>> nbt, Supplier<JsonObject> owner) {
        this.stamp = stamp;
        this.nbt = nbt;
        this.owner = owner;
    }

    static Inventory of(GameEntity entity) {
        return new Inventory(
                entity::inventoryStamp,
                () -> Optional.of(entity.nbt()),
                () -> Json.object("uuid", entity.uuid(), "type", entity.type()));
    }

    static Inventory of(World world, BlockPos pos) {
        return new Inventory(
                () -> world.inventoryStamp(pos),
                () -> world.blockEntityNbt(pos),
                () -> Json.object("pos", pos, "block", world.blockState(pos)));
    }

    /** Records the current items as seen, without logging an event. */
    Inventory markSeen() {
        seenStamp = stamp.getAsLong();
        seen = nbt.get();
        return this;
    }

    /** The data of an {@code inventory_change}, if the items are not those last seen. */
    Optional<JsonObject> takeChange() {
        if (stamp.getAsLong() == seenStamp) {
            return Optional.empty();
        }
        JsonArray before = items();
        JsonArray after = markSeen().items();
        return after.equals(before)
                ? Optional.empty()
                : Optional.of(Json.extend(owner.get(), "before", before, "after", after));
    }

    private JsonArray items() {
        return seen.map(Views::items).orElseGet(JsonArray::new);
    }
}
