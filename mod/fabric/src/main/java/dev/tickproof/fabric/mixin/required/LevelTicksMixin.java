package dev.tickproof.fabric.mixin.required;

import dev.tickproof.fabric.hook.BlockHooks;
import net.minecraft.world.ticks.LevelTicks;
import net.minecraft.world.ticks.ScheduledTick;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** Reports ticks as they are scheduled, for blocks and for fluids. */
@Mixin(LevelTicks.class)
abstract class LevelTicksMixin<T> {
    @SuppressWarnings("unchecked")
    @Inject(method = "schedule(Lnet/minecraft/world/ticks/ScheduledTick;)V", at = @At("HEAD"))
    private void tickproof$scheduling(ScheduledTick<T> tick, CallbackInfo info) {
        BlockHooks.schedulingTick((LevelTicks<T>) (Object) this, tick);
    }
}
