package dev.tickproof.sim.block;

import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** A click changes the note. Playing only queues a block event, since there is no sound here. */
final class NoteBlock implements BlockBehaviour {
    private static final Property<Integer> NOTE = new Property<>("note");
    private static final Property<String> INSTRUMENT = new Property<>("instrument");

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (side.isHorizontal()) {
            return state;
        }
        BlockType above = level.getBlock(pos, Direction.UP).type();
        BlockType below = level.getBlock(pos, Direction.DOWN).type();
        return state.with(INSTRUMENT, NoteBlockInstrument.between(above, below));
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        boolean powered = level.signals().isPowered(pos);
        if (powered != state.get(POWERED)) {
            if (powered) {
                play(level, pos, state);
            }
            level.setBlock(pos, state.with(POWERED, powered), UpdateFlags.NORMAL);
        }
    }

    /** A head is placed on top of it, instead of tuning it. */
    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        boolean head = click.held().isIn("noteblock_top_instruments");
        return head && click.face() == Direction.UP ? InteractionResult.PASS : InteractionResult.TRY_WITH_EMPTY_HAND;
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        level.setBlock(pos, state.cycle(NOTE), UpdateFlags.NORMAL);
        play(level, pos, state);
        return true;
    }

    @Override
    public void attack(Level level, BlockPos pos, BlockState state) {
        play(level, pos, state);
    }

    private static void play(Level level, BlockPos pos, BlockState state) {
        if (level.getBlock(pos, Direction.UP).isAir()
                || NoteBlockInstrument.worksAboveNoteBlock(state.get(INSTRUMENT))) {
            level.blockEvents().add(pos, state.type(), 0, 0);
            level.vibrations().at(pos);
        }
    }
}
