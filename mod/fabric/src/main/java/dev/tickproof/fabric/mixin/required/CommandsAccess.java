package dev.tickproof.fabric.mixin.required;

import net.minecraft.commands.Commands;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.gen.Accessor;

/** Exposes the queue of the command that is running. */
@Mixin(Commands.class)
public interface CommandsAccess {
    @Accessor("CURRENT_EXECUTION_CONTEXT")
    static ThreadLocal<Object> tickproof$runningCommand() {
        throw new AssertionError("Mixin replaces this body");
    }
}
