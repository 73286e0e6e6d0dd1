package net.minecraft.commands.arguments.blocks;

import com.mojang.brigadier.exceptions.CommandSyntaxException;
import net.minecraft.core.HolderLookup;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;

public class BlockStateParser {
    public record BlockResult(BlockState blockState) {}

    public static String serialize(BlockState state) {
        return state.text();
    }

    public static BlockResult parseForBlock(HolderLookup<Block> blocks, String text, boolean allowNbt)
            throws CommandSyntaxException {
        if (text.contains("unknown")) {
            throw new CommandSyntaxException("Unknown block type");
        }
        return new BlockResult(BlockState.of(text.contains(":") ? text : "minecraft:" + text));
    }
}
