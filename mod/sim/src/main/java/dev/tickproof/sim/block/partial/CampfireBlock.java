package dev.tickproof.sim.block.partial;

import static dev.tickproof.sim.data.Property.LIT;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.ReportingBlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.Ingredients;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;

/** Shows whether hay is below it. Cooking is not modelled. */
final class CampfireBlock implements BlockBehaviour {
    private static final Property<Boolean> SIGNAL_FIRE = new Property<>("signal_fire");
    private static final String COOKS = "a campfire would cook";

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return side == Direction.DOWN
                ? state.with(SIGNAL_FIRE, neighbour.type().name().equals("hay_block"))
                : state;
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        if (!Ingredients.FOOD.contains(click.held())) {
            return InteractionResult.PASS;
        }
        level.notModelled(pos, COOKS);
        return InteractionResult.SUCCESS;
    }

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new ReportingBlockEntity(
                level,
                pos,
                state.type(),
                COOKS,
                (now, data) -> now.get(LIT) && !data.getList("Items").values().isEmpty());
    }
}
