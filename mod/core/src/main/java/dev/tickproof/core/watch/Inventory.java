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
    private static final int HOPPER_SLOTS = 5;
    private static final int DROPPER_SLOTS = 9;
    private static final int CHEST_SLOTS = 27;

    private final LongSupplier stamp;
    private final Supplier<Optional<byte[]>> nbt;
    private final Supplier<JsonObject> owner;
    private final int slots;
    private long seenStamp;
    /** Kept in binary, which takes a tenth of the memory of its JSON. */
    private Optional<byte[]> seen = Optional.empty();

    /** The transfer that has touched it since it was last compared. */
    Link transfer;

    private Inventory(String id, LongSupplier stamp, Supplier<Optional<byte[]>> nbt, Supplier<JsonObject> owner) {
        this.slots = interchangeableSlots(id);
        this.stamp = stamp;
        this.nbt = nbt;
        this.owner = owner;
    }

    static Inventory of(GameEntity entity) {
        return new Inventory(
                entity.type(),
                entity::inventoryStamp,
                () -> Optional.of(entity.nbt()),
                () -> Json.object("uuid", entity.uuid(), "type", entity.type()));
    }

    static Inventory of(World world, BlockPos pos) {
        return new Inventory(
                Views.blockOf(world.blockState(pos)),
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

    /** Returns the change since the items were last seen, if there is one, and records them as seen. */
    Optional<ItemChange> takeChange() {
        if (stamp.getAsLong() == seenStamp) {
            return Optional.empty();
        }
        JsonArray before = items();
        JsonArray after = markSeen().items();
        return after.equals(before) ? Optional.empty() : Optional.of(new ItemChange(before, after));
    }

    /** The data of an {@code inventory_change}. */
    JsonObject describe(ItemChange change) {
        return Json.extend(owner.get(), "before", change.before(), "after", change.after());
    }

    /** Whether these stacks leave a slot that would take any item. */
    boolean hasEmptySlot(JsonArray stacks) {
        return stacks.size() < slots;
    }

    JsonArray items() {
        return seen.map(Views::items).orElseGet(JsonArray::new);
    }

    /** It is 0 for a container such as a furnace, in which one slot cannot stand in for another. */
    private static int interchangeableSlots(String id) {
        if (id.contains("hopper")) {
            return HOPPER_SLOTS;
        }
        if (id.endsWith("dropper") || id.endsWith("dispenser")) {
            return DROPPER_SLOTS;
        }
        return id.contains("chest") || id.endsWith("barrel") || id.endsWith("shulker_box") ? CHEST_SLOTS : 0;
    }
}
