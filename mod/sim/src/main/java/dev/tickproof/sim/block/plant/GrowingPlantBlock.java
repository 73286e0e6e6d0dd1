package dev.tickproof.sim.block.plant;

import static dev.tickproof.sim.data.Property.AGE;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Weeping, twisting and cave vines: a column whose last block is the head, and whose others are the body. */
final class GrowingPlantBlock implements BreaksNextTick {
    private static final Property<Boolean> BERRIES = new Property<>("berries");
    private static final int MAX_AGE = 25;

    private final BlockType head;
    private final BlockType body;
    private final Direction growth;

    GrowingPlantBlock(BlockType type, Direction growth) {
        head = BlockType.of(type.name().replace("_plant", ""));
        body = BlockType.of(head.name() + "_plant");
        this.growth = growth;
    }

    @Override
    public boolean holds(Level level, BlockPos pos, BlockState state) {
        BlockPos root = growth.of(pos, -1);
        return isPart(level.getBlock(root)) || level.isSturdy(root, growth, SupportType.FULL);
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (side == growth.opposite()) {
            BreaksNextTick.super.updateShape(level, pos, state, side, neighbour);
        }
        if (side != growth || isPart(neighbour) == state.is(body)) {
            return state;
        }
        BlockState turned = state.is(head)
                ? body.defaultState()
                : head.defaultState().with(AGE, level.random().nextInt(MAX_AGE));
        return head.has(BERRIES) ? turned.with(BERRIES, state.get(BERRIES)) : turned;
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        if (!head.has(BERRIES) || !state.get(BERRIES)) {
            return false;
        }
        Drops.pop(level, pos.centre(), ItemStack.of("glow_berries"));
        return level.setBlock(pos, state.with(BERRIES, false), UpdateFlags.SHAPES_ONLY);
    }

    private boolean isPart(BlockState state) {
        return state.is(head) || state.is(body);
    }
}
