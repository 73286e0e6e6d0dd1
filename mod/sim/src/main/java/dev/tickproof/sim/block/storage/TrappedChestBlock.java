package dev.tickproof.sim.block.storage;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A chest that gives one level of power for each opener, and gives it strongly to the block below. */
public final class TrappedChestBlock extends ChestBlock {
    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new OpenableBlockEntity(level, pos, state.type());
    }

    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return level.blockEntities().get(pos) instanceof OpenableBlockEntity chest
                ? Math.min(chest.openers(), SignalGetter.MAX)
                : 0;
    }

    @Override
    public int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return toward == Direction.DOWN ? power(level, pos, state, toward) : 0;
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        BlockPos partner = partner(level, pos, state);
        List<OpenableBlockEntity> halves = (isRight(state) ? Stream.of(pos, partner) : Stream.of(partner, pos))
                .filter(Objects::nonNull)
                .map(half -> (OpenableBlockEntity) level.blockEntities().get(half))
                .toList();
        if (halves.stream().noneMatch(half -> half.isLocked() || isBlocked(level, half.pos()))) {
            for (OpenableBlockEntity half : halves) {
                half.startOpen();
                updateNeighbors(level, half.pos(), state);
            }
        }
        return true;
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (level.blockEntities().get(pos) instanceof OpenableBlockEntity chest && chest.recheckOpen()) {
            updateNeighbors(level, pos, state);
        }
    }

    private static void updateNeighbors(Level level, BlockPos pos, BlockState state) {
        level.vibrations().at(pos);
        level.updates().around(pos, state.type());
        level.updates().around(Direction.DOWN.of(pos), state.type());
    }
}
