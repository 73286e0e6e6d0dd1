package dev.tickproof.fabric.mixin.required;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.tickproof.fabric.hook.Scope;
import dev.tickproof.fabric.hook.ServerHooks;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.functions.CommandFunction;
import net.minecraft.server.ServerFunctionManager;
import org.spongepowered.asm.mixin.Mixin;

/** Opens a scope around a function that the game runs by itself, as for a function tag or {@code schedule}. */
@Mixin(ServerFunctionManager.class)
abstract class ServerFunctionManagerMixin {
    @WrapMethod(
            method = "execute(Lnet/minecraft/commands/functions/CommandFunction;"
                    + "Lnet/minecraft/commands/CommandSourceStack;)V")
    private void tickproof$function(
            CommandFunction<CommandSourceStack> function, CommandSourceStack sender, Operation<Void> original) {
        try (Scope _ = ServerHooks.holdTasks();
                Scope _ = ServerHooks.enterFunction(function, sender)) {
            original.call(function, sender);
        }
    }
}
