package dev.tickproof.fabric.game;

import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.Snbt;
import java.util.Optional;
import net.minecraft.core.HolderLookup;
import net.minecraft.util.ProblemReporter;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.storage.TagValueInput;
import net.minecraft.world.level.storage.TagValueOutput;

/** Reads and writes the game's stacks of items as NBT. */
record ItemStacks(HolderLookup.Provider registries) {
    private static final String KEY = "Item";

    ItemStack read(CompoundTag stack) {
        byte[] holder = Nbt.write(new CompoundTag().put(KEY, stack));
        return TagValueInput.create(ProblemReporter.DISCARDING, registries, Convert.toGame(holder))
                .read(KEY, ItemStack.CODEC)
                .orElseThrow(() -> new GameRefusal("The game cannot read the item " + Snbt.canonical(stack)));
    }

    /** Returns nothing for an empty stack. */
    Optional<byte[]> write(ItemStack stack) {
        if (stack.getCount() == 0) {
            return Optional.empty();
        }
        TagValueOutput output = TagValueOutput.createWithContext(ProblemReporter.DISCARDING, registries);
        output.store(KEY, ItemStack.CODEC, stack);
        return Optional.of(
                Nbt.write(Nbt.read(Convert.toCore(output.buildResult())).getCompound(KEY)));
    }
}
