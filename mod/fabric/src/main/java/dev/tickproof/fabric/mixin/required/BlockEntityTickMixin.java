package dev.tickproof.fabric.mixin.required;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.tickproof.fabric.hook.BlockHooks;
import dev.tickproof.fabric.hook.Scope;
import net.minecraft.world.level.block.entity.BlockEntity;
import org.spongepowered.asm.mixin.Final;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.Shadow;

/** Opens a scope around the tick of each block entity, moving blocks and hoppers among them. */
@Mixin(targets = "net.minecraft.world.level.chunk.LevelChunk$BoundTickingBlockEntity")
abstract class BlockEntityTickMixin {
    @Shadow
    @Final
    private BlockEntity blockEntity;

    @WrapMethod(method = "tick()V")
    private void tickproof$blockEntityTick(Operation<Void> original) {
        try (Scope _ = BlockHooks.enterBlockEntityTick(blockEntity)) {
            original.call();
        }
    }
}
