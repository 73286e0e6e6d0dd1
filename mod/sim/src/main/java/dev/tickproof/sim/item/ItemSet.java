package dev.tickproof.sim.item;

import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.data.ItemType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A list of items that the game keeps in code, so that its data lacks it. */
public final class ItemSet {
    private final List<String> entries;
    private final Map<ItemType, Boolean> known = new ConcurrentHashMap<>();

    /** Entries are separated by white space. Each is an item's name, a {@code #tag} or a {@code *suffix}. */
    public ItemSet(String entries) {
        this.entries = List.of(entries.strip().split("\\s+"));
    }

    public boolean contains(ItemStack stack) {
        return known.computeIfAbsent(stack.item(), _ -> entries.stream().anyMatch(entry -> matches(entry, stack)));
    }

    private static boolean matches(String entry, ItemStack stack) {
        return switch (entry.charAt(0)) {
            case '#' -> stack.isIn(entry.substring(1));
            case '*' -> stack.name().endsWith(entry.substring(1));
            default -> stack.item() == GameData.get().item(entry);
        };
    }
}
