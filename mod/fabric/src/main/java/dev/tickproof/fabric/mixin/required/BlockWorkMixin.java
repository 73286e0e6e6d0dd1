package dev.tickproof.fabric.mixin.required;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.tickproof.fabric.hook.BlockHooks;
import dev.tickproof.fabric.hook.Scope;
import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.level.BlockEventData;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.material.Fluid;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** Follows block events from queueing to running, and opens a scope around scheduled ticks. */
@Mixin(ServerLevel.class)
abstract class BlockWorkMixin {
    @Inject(
            method = "blockEvent(Lnet/minecraft/core/BlockPos;Lnet/minecraft/world/level/block/Block;II)V",
            at = @At("HEAD"))
    private void tickproof$blockEventQueued(BlockPos pos, Block block, int action, int parameter, CallbackInfo info) {
        BlockHooks.eventQueued((ServerLevel) (Object) this, pos, action, parameter);
    }

    @WrapMethod(method = "doBlockEvent(Lnet/minecraft/world/level/BlockEventData;)Z")
    private boolean tickproof$blockEvent(BlockEventData event, Operation<Boolean> original) {
        try (Scope _ = BlockHooks.enterEvent((ServerLevel) (Object) this, event)) {
            return original.call(event);
        }
    }

    @WrapMethod(method = "tickBlock(Lnet/minecraft/core/BlockPos;Lnet/minecraft/world/level/block/Block;)V")
    private void tickproof$blockTick(BlockPos pos, Block block, Operation<Void> original) {
        try (Scope _ = BlockHooks.enterTick((ServerLevel) (Object) this, pos)) {
            original.call(pos, block);
        }
    }

    @WrapMethod(method = "tickFluid(Lnet/minecraft/core/BlockPos;Lnet/minecraft/world/level/material/Fluid;)V")
    private void tickproof$fluidTick(BlockPos pos, Fluid fluid, Operation<Void> original) {
        try (Scope _ = BlockHooks.enterFluidTick((ServerLevel) (Object) this, pos)) {
            original.call(pos, fluid);
        }
    }
}
