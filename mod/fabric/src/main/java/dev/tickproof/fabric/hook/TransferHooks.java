package dev.tickproof.fabric.hook;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Holder;
import dev.tickproof.fabric.game.Convert;
import dev.tickproof.fabric.game.FabricGame;
import dev.tickproof.fabric.mixin.required.CompoundContainerAccess;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.entity.BlockEntity;

/** Items that hoppers, hopper carts and droppers put into containers. */
public final class TransferHooks {
    private TransferHooks() {}

    /**
     * Opens a transfer's scope. Each end is a container or an item entity. An end that is neither a block entity nor an
     * entity, such as a composter, is reported as null.
     */
    public static Scope enter(Object from, Object to) {
        Object known = isPlaced(from) ? from : to;
        // Without a source this is the inner step of a pickup, whose scope is open already.
        if (from == null || !isPlaced(known)) {
            return Scope.NONE;
        }
        return Reporter.enter("enterTransfer", (game, hooks) -> {
            Level level = known instanceof Entity entity ? entity.level() : ((BlockEntity) known).getLevel();
            hooks.enterTransfer(game.view(level), holder(game, nearer(from, known)), holder(game, nearer(to, known)));
        });
    }

    /**
     * Reports if any items moved. {@code count} is taken beforehand, since the game may shrink the stack that it is
     * given.
     */
    public static void offered(int count, ItemStack remainder) {
        Reporter.report("itemsMoved", (_, hooks) -> {
            if (remainder.getCount() < count) {
                hooks.itemsMoved();
            }
        });
    }

    private static boolean isPlaced(Object end) {
        return end instanceof Entity || end instanceof BlockEntity;
    }

    /** Returns the half of a double chest that the hopper or dropper touches, and any other end as it is. */
    private static Object nearer(Object end, Object mover) {
        if (!(end instanceof CompoundContainerAccess chest)) {
            return end;
        }
        BlockPos from = cellOf(mover);
        boolean first = cellOf(chest.tickproof$first()).stepsTo(from)
                <= cellOf(chest.tickproof$second()).stepsTo(from);
        return first ? chest.tickproof$first() : chest.tickproof$second();
    }

    private static BlockPos cellOf(Object end) {
        return end instanceof Entity entity
                ? Convert.toCore(entity.position()).cell()
                : Convert.toCore(((BlockEntity) end).getBlockPos());
    }

    private static Holder holder(FabricGame game, Object end) {
        return switch (end) {
            case Entity entity -> new Holder.Entity(game.view(entity));
            case BlockEntity block -> new Holder.Block(Convert.toCore(block.getBlockPos()));
            default -> null;
        };
    }
}
