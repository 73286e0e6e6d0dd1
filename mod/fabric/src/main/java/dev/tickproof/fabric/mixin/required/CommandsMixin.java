package dev.tickproof.fabric.mixin.required;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import com.mojang.brigadier.ParseResults;
import dev.tickproof.fabric.hook.Scope;
import dev.tickproof.fabric.hook.ServerHooks;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.Commands;
import org.spongepowered.asm.mixin.Mixin;

/** Opens a scope around every command line: from RCON, the console, players, command blocks and core. */
@Mixin(Commands.class)
abstract class CommandsMixin {
    @WrapMethod(method = "performCommand(Lcom/mojang/brigadier/ParseResults;Ljava/lang/String;)V")
    private void tickproof$command(ParseResults<CommandSourceStack> parsed, String command, Operation<Void> original) {
        try (Scope _ = ServerHooks.holdTasks();
                Scope _ = ServerHooks.enterCommand(parsed, command)) {
            original.call(parsed, command);
        }
    }
}
