package dev.tickproof.sim.block.decoration;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** A click puts a plant in, or takes it out. It needs no support. */
final class FlowerPotBlock implements BlockBehaviour {
    private static final BlockState EMPTY = BlockState.parse("flower_pot");

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        String plant = click.held().name();
        String potted = "minecraft:potted_" + plant + (plant.endsWith("azalea") ? "_bush" : "");
        boolean pottable = GameData.get().blockIds().contains(potted);
        if (pottable && state == EMPTY) {
            click.takeOne();
            level.setBlock(pos, BlockState.parse(potted), UpdateFlags.NORMAL);
        } else if (!pottable && state != EMPTY) {
            click.give(ItemStack.of(state.type().name().replace("potted_", "").replace("azalea_bush", "azalea")));
            level.setBlock(pos, EMPTY, UpdateFlags.NORMAL);
        }
        return InteractionResult.SUCCESS;
    }
}
