package dev.tickproof.sim.block.plant;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.entity.DamageType;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import java.util.Set;

/** Stands on itself or on sand, with nothing solid beside it. It hurts what touches it. */
final class CactusBlock implements BreaksNextTick {
    @Override
    public boolean holds(Level level, BlockPos pos, BlockState state) {
        BlockType below = level.getBlock(pos, Direction.DOWN).type();
        return (below == state.type() || below.isIn("supports_cactus"))
                && !Set.of("water", "lava", "bubble_column")
                        .contains(level.getBlock(pos, Direction.UP).type().name())
                && Direction.HORIZONTAL.stream()
                        .map(side -> level.getBlock(pos, side))
                        .noneMatch(beside -> beside.isSolid() || beside.fluid().isLava());
    }

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        entity.hurt(DamageType.CACTUS, 1);
    }
}
