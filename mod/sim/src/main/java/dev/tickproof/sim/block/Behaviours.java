package dev.tickproof.sim.block;

import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.GameData;

/** Caches what {@link BlockCatalogue} chooses. A block with no behaviour is not modelled, and is refused. */
public final class Behaviours {
    private static final BlockBehaviour[] BY_NUMBER =
            new BlockBehaviour[GameData.get().blockIds().size()];

    private Behaviours() {}

    /** The behaviour of a state that is in a world. */
    public static BlockBehaviour of(BlockState state) {
        BlockBehaviour known = BY_NUMBER[state.type().number()];
        return known != null ? known : find(state.type());
    }

    public static boolean isModelled(BlockType type) {
        return BlockCatalogue.choose(type).isPresent();
    }

    /** Returns the state, or refuses it by name. */
    public static BlockState requireModelled(BlockState state) {
        of(state);
        return state;
    }

    private static BlockBehaviour find(BlockType type) {
        BlockBehaviour behaviour = BlockCatalogue.choose(type)
                .orElseThrow(() -> new GameRefusal("The embedded server does not model the block " + type));
        BY_NUMBER[type.number()] = behaviour;
        return behaviour;
    }
}
