package dev.tickproof.sim.world;

import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockStateParser;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.data.Ids;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A block or {@code #tag} with optional properties, as a test: the game's {@code BlockPredicateArgument}. */
public record BlockPredicate(Set<String> ids, Map<String, String> properties) implements Predicate<BlockState> {
    /** Refuses an unknown block, tag or property. A block that is not modelled may still be tested for. */
    public static BlockPredicate parse(String text) {
        BlockStateParser spelling = BlockStateParser.parse(text);
        if (!text.startsWith("#")) {
            return new BlockPredicate(Set.of(BlockState.parse(text).type().id()), spelling.properties());
        }
        String tag = Ids.qualify(spelling.id().substring(1));
        Set<String> ids =
                GameData.get().blockTag(tag).orElseThrow(() -> new GameRefusal("Unknown block tag '" + tag + "'"));
        return new BlockPredicate(ids, spelling.properties());
    }

    @Override
    public boolean test(BlockState state) {
        return ids.contains(state.type().id())
                && (properties.isEmpty() || state.properties().entrySet().containsAll(properties.entrySet()));
    }
}
