package dev.tickproof.sim.fluid;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A dry sponge soaks up the 64 nearest cells of water that are connected to it, at most six steps away. */
public final class SpongeBlock implements BlockBehaviour {
    private static final int MAX_DEPTH = 6;
    private static final int MAX_COUNT = 64;

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        soak(level, pos);
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        soak(level, pos);
    }

    private static void soak(Level level, BlockPos pos) {
        Set<BlockPos> seen = new HashSet<>(Set.of(pos));
        List<BlockPos> ring = List.of(pos);
        int count = 0;
        for (int depth = 1; depth <= MAX_DEPTH; depth++) {
            List<BlockPos> dried = new ArrayList<>();
            for (BlockPos from : ring) {
                for (Direction side : Direction.ALL) {
                    if (count < MAX_COUNT && seen.add(side.of(from)) && dry(level, side.of(from))) {
                        dried.add(side.of(from));
                        count++;
                    }
                }
            }
            ring = dried;
        }
        if (count > 0) {
            level.setBlock(pos, BlockState.parse("wet_sponge"), UpdateFlags.SHAPES_ONLY);
        }
    }

    private static boolean dry(Level level, BlockPos pos) {
        BlockState state = level.getBlock(pos);
        if (state.isWaterlogged() || !state.fluid().isWater()) {
            return Waterlogging.drain(level, pos, state);
        }
        Drops.ofBlock(level, pos, state);
        return level.setBlock(pos, Blocks.AIR, UpdateFlags.NORMAL);
    }
}
