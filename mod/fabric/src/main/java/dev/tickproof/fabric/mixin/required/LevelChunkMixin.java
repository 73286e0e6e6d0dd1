package dev.tickproof.fabric.mixin.required;

import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import com.llamalad7.mixinextras.injector.wrapoperation.WrapOperation;
import dev.tickproof.fabric.hook.BlockHooks;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.level.chunk.LevelChunkSection;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;

/** Reports a block change right after the write. By the time the method returns, other blocks have reacted. */
@Mixin(LevelChunk.class)
abstract class LevelChunkMixin {
    @WrapOperation(
            method = "setBlockState(Lnet/minecraft/core/BlockPos;Lnet/minecraft/world/level/block/state/BlockState;I)"
                    + "Lnet/minecraft/world/level/block/state/BlockState;",
            at =
                    @At(
                            value = "INVOKE",
                            target = "Lnet/minecraft/world/level/chunk/LevelChunkSection;"
                                    + "setBlockState(IIILnet/minecraft/world/level/block/state/BlockState;)"
                                    + "Lnet/minecraft/world/level/block/state/BlockState;"))
    private BlockState tickproof$blockChanged(
            LevelChunkSection section,
            int x,
            int y,
            int z,
            BlockState state,
            Operation<BlockState> original,
            BlockPos pos) {
        BlockState previous = original.call(section, x, y, z, state);
        BlockHooks.changed((LevelChunk) (Object) this, pos, previous, state);
        return previous;
    }
}
