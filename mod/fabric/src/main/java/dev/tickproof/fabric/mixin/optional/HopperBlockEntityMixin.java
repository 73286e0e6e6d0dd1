package dev.tickproof.fabric.mixin.optional;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.tickproof.fabric.hook.Scope;
import dev.tickproof.fabric.hook.TransferHooks;
import net.minecraft.core.Direction;
import net.minecraft.world.Container;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.block.entity.HopperBlockEntity;
import org.spongepowered.asm.mixin.Mixin;

/** Opens a scope around the two methods through which hoppers, hopper carts and droppers fill a container. */
@Mixin(HopperBlockEntity.class)
abstract class HopperBlockEntityMixin {
    @WrapMethod(
            method = "addItem(Lnet/minecraft/world/Container;Lnet/minecraft/world/Container;"
                    + "Lnet/minecraft/world/item/ItemStack;Lnet/minecraft/core/Direction;)"
                    + "Lnet/minecraft/world/item/ItemStack;",
            require = 0)
    private static ItemStack tickproof$transfer(
            Container from, Container to, ItemStack stack, Direction side, Operation<ItemStack> original) {
        int count = stack.getCount();
        try (Scope _ = TransferHooks.enter(from, to)) {
            ItemStack remainder = original.call(from, to, stack, side);
            TransferHooks.offered(count, remainder);
            return remainder;
        }
    }

    @WrapMethod(
            method = "addItem(Lnet/minecraft/world/Container;Lnet/minecraft/world/entity/item/ItemEntity;)Z",
            require = 0)
    private static boolean tickproof$pickUp(Container to, ItemEntity item, Operation<Boolean> original) {
        try (Scope _ = TransferHooks.enter(item, to)) {
            return original.call(to, item);
        }
    }
}
