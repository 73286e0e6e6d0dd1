package dev.tickproof.core.snapshot;

import dev.tickproof.core.nbt.CompoundTag;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Compares the restored world with the snapshot, and fails at the first difference. */
final class Comparison {
    private Comparison() {}

    static void requireSame(Contents wanted, Contents found) {
        Blocks.changes(found.blocks(), wanted.blocks()).stream().findFirst().ifPresent(block -> {
            throw new Failure(
                    Fault.PARTIAL_FAILURE,
                    "Block " + block.pos() + " does not read back as the snapshot's " + block.state() + ".");
        });
        if (!wanted.order().equals(found.order())) {
            throw new Failure(
                    Fault.PARTIAL_FAILURE,
                    "The tick order reads back differently, with "
                            + found.entities().size() + " entities for the snapshot's "
                            + wanted.entities().size() + ".");
        }
        for (int i = 0; i < wanted.entities().size(); i++) {
            // Equal lines mean equal entities. Unequal lines may differ only in formatting, so compare the data.
            if (!Arrays.equals(wanted.entityLines().get(i), found.entityLines().get(i))) {
                requireSame(wanted.entities().get(i), found.entities().get(i));
            }
        }
    }

    private static void requireSame(SavedEntity wanted, SavedEntity found) {
        if (!wanted.type().equals(found.type()) || !wanted.vehicle().equals(found.vehicle())) {
            throw new Failure(Fault.PARTIAL_FAILURE, wanted + " reads back with another type or vehicle.");
        }
        CompoundTag left = wanted.data();
        CompoundTag right = found.data();
        List<String> keys = Stream.concat(left.keys().stream(), right.keys().stream())
                .filter(key -> !Objects.equals(left.get(key), right.get(key)))
                .distinct()
                .toList();
        if (!keys.isEmpty()) {
            boolean items = keys.contains("Items") || keys.contains("Item");
            throw new Failure(
                    items ? Fault.INVENTORY_MUTATION_ORDER_HASH : Fault.PARTIAL_FAILURE,
                    "The tick order is right, but " + wanted + " reads back with other " + String.join(", ", keys)
                            + ".");
        }
    }
}
