package dev.tickproof.fabric.game;

import com.mojang.brigadier.exceptions.CommandSyntaxException;
import dev.tickproof.core.game.GameRefusal;
import java.util.IdentityHashMap;
import java.util.Map;
import net.minecraft.commands.arguments.blocks.BlockStateParser;
import net.minecraft.core.registries.Registries;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.state.BlockState;

/** Block states as text, and back. */
public final class BlockStates {
    /**
     * A cache, since every block change needs two texts and states are few singletons. Only the server thread uses it.
     */
    private static final Map<BlockState, String> TEXTS = new IdentityHashMap<>();

    private BlockStates() {}

    /** The game lists every property, sorted by key, as core wants. */
    public static String text(BlockState state) {
        return TEXTS.computeIfAbsent(state, BlockStateParser::serialize);
    }

    static BlockState parse(Level level, String text) {
        try {
            return BlockStateParser.parseForBlock(level.holderLookup(Registries.BLOCK), text, false)
                    .blockState();
        } catch (CommandSyntaxException error) {
            throw new GameRefusal("The game does not know the block state " + text + ": " + error.getMessage());
        }
    }
}
