package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.NeedsSupport;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;
import dev.tickproof.sim.world.UpdateFlags;

/** Code shared by levers, buttons, plates and hooks (not a game class). Each powers its support strongly. */
abstract class SwitchBlock implements NeedsSupport {
    private static final Property<String> FACE = new Property<>("face");

    @Override
    public Direction supportSide(BlockState state) {
        return switch (state.type().has(FACE) ? state.get(FACE) : "wall") {
            case "floor" -> Direction.DOWN;
            case "ceiling" -> Direction.UP;
            default -> state.get(FACING).opposite();
        };
    }

    @Override
    public void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (!byPiston && strength(state) > 0) {
            updateOutputs(level, pos, state);
        }
    }

    @Override
    public final int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return strength(state);
    }

    @Override
    public final int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return toward == supportSide(state) ? strength(state) : 0;
    }

    int strength(BlockState state) {
        return SignalGetter.of(state.get(POWERED));
    }

    final void flip(Level level, BlockPos pos, BlockState state) {
        level.setBlock(pos, state.cycle(POWERED), UpdateFlags.NORMAL);
        updateOutputs(level, pos, state);
    }

    final void updateOutputs(Level level, BlockPos pos, BlockState state) {
        level.updates().around(pos, state.type());
        level.updates().around(supportSide(state).of(pos), state.type());
    }
}
