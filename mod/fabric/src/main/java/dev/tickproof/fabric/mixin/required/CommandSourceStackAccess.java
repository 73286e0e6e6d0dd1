package dev.tickproof.fabric.mixin.required;

import net.minecraft.commands.CommandSource;
import net.minecraft.commands.CommandSourceStack;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.gen.Accessor;

/** Exposes a command's real sender, whose name could be anything. */
@Mixin(CommandSourceStack.class)
public interface CommandSourceStackAccess {
    @Accessor("source")
    CommandSource tickproof$source();
}
