package dev.tickproof.sim.block.storage;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds three stacks. A comparator behind it reads one bit for each slot that is filled. */
public final class ShelfBlock extends ContainerBlock {
    private static final Property<String> SIDE_CHAIN = new Property<>("side_chain");
    private static final int SLOTS = 3;

    /** Which third of a side a click hits, counted from the left. */
    static int columnHit(UseOnContext click) {
        Direction right = click.face().anticlockwise();
        double across = right.axis().of(click.point().subtract(click.pos().centre())) * right.sign() + 0.5;
        return Math.clamp((int) (across * SLOTS), 0, SLOTS - 1);
    }

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new BaseContainerBlockEntity(level, pos, state.type(), SLOTS);
    }

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        Container shelf = slots(level, pos, state);
        return shelf == null
                ? 0
                : IntStream.range(0, SLOTS)
                        .map(slot -> shelf.get(slot).isEmpty() ? 0 : 1 << slot)
                        .sum();
    }

    @Override
    public boolean isReadableFrom(BlockState state, Direction side) {
        return side == state.get(FACING).opposite();
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        boolean powered = level.signals().isPowered(pos);
        if (powered == state.get(POWERED)) {
            return;
        }
        Direction along = state.get(FACING).clockwise();
        if (Stream.of(along, along.opposite()).anyMatch(side -> isPoweredShelf(level.getBlock(pos, side)))) {
            level.notModelled(pos, "powered shelves would join or part");
        }
        level.setBlock(pos, state.with(POWERED, powered).with(SIDE_CHAIN, "unconnected"), UpdateFlags.NORMAL);
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        if (click.face() != state.get(FACING)) {
            return InteractionResult.PASS;
        }
        if (state.get(POWERED)) {
            level.notModelled(pos, "a powered shelf would swap its items with the hotbar");
            return InteractionResult.SUCCESS;
        }
        Container shelf = slots(level, pos, state);
        ItemStack taken = shelf.get(columnHit(click));
        shelf.set(columnHit(click), click.held());
        while (!click.held().isEmpty()) {
            click.takeOne();
        }
        click.give(taken);
        shelf.changed();
        return InteractionResult.SUCCESS;
    }

    private static boolean isPoweredShelf(BlockState state) {
        return state.type().has(SIDE_CHAIN) && state.get(POWERED);
    }
}
