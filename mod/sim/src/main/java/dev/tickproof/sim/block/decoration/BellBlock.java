package dev.tickproof.sim.block.decoration;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Hangs from one block or between two, and shows whether it is powered. Ringing only queues a block event. */
final class BellBlock implements BlockBehaviour {
    private static final Property<String> ATTACHMENT = new Property<>("attachment");
    private static final String SINGLE = "single_wall";
    private static final String DOUBLE = "double_wall";
    private static final int RING = 1;
    private static final double RIM = 0.8124f;

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        String attachment = state.get(ATTACHMENT);
        Direction facing = state.get(FACING);
        SupportType needs = attachment.equals("ceiling") ? SupportType.CENTRE : SupportType.FULL;
        boolean sturdy = level.isSturdy(side.of(pos), side.opposite(), needs);
        return switch (attachment) {
            case DOUBLE ->
                side.axis() == facing.axis() && !sturdy
                        ? state.with(ATTACHMENT, SINGLE).with(FACING, side.opposite())
                        : state;
            case SINGLE ->
                side == facing && !sturdy
                        ? Blocks.AIR
                        : side == facing.opposite() && sturdy ? state.with(ATTACHMENT, DOUBLE) : state;
            default ->
                side == (attachment.equals("floor") ? Direction.DOWN : Direction.UP) && !sturdy ? Blocks.AIR : state;
        };
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        boolean powered = level.signals().isPowered(pos);
        if (powered && !state.get(POWERED)) {
            ring(level, pos, state, state.get(FACING));
        }
        level.setBlock(pos, state.with(POWERED, powered), UpdateFlags.NORMAL);
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        boolean alongFacing = click.face().axis() == state.get(FACING).axis();
        boolean swings =
                state.get(ATTACHMENT).equals("ceiling") || state.get(ATTACHMENT).equals("floor") == alongFacing;
        if (!swings || !click.face().isHorizontal() || click.point().y() - pos.y() > RIM) {
            return InteractionResult.PASS;
        }
        ring(level, pos, state, click.face());
        return InteractionResult.SUCCESS;
    }

    private static void ring(Level level, BlockPos pos, BlockState state, Direction from) {
        level.blockEvents().add(pos, state.type(), RING, from.ordinal());
        level.vibrations().at(pos);
    }
}
