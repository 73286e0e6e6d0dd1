package dev.tickproof.core.watch;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.World;
import dev.tickproof.core.view.Views;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A block state, taken apart. {@code block} has no namespace if it is the game's own. */
record StateText(String block, Map<String, String> properties) {
    /** The game has a fixed number of states, so this cannot grow without end. */
    private static final Map<String, StateText> PARSED = new ConcurrentHashMap<>();

    static StateText of(String state) {
        return PARSED.computeIfAbsent(state, StateText::parse);
    }

    static StateText at(World world, BlockPos pos) {
        return of(world.blockState(pos));
    }

    boolean has(String property, String value) {
        return value.equals(properties.get(property));
    }

    Face facing() {
        return Face.valueOf(properties.get("facing").toUpperCase(Locale.ROOT));
    }

    private static StateText parse(String state) {
        String id = Views.blockOf(state);
        Map<String, String> properties = new HashMap<>();
        String[] words = state.substring(id.length()).split("[\\[=,\\]]");
        for (int i = 1; i + 1 < words.length; i += 2) {
            properties.put(words[i], words[i + 1]);
        }
        return new StateText(id.replaceFirst("^minecraft:", ""), properties);
    }
}
