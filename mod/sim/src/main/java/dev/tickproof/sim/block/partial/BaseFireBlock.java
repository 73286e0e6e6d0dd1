package dev.tickproof.sim.block.partial;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.entity.DamageType;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;

/** Fire and soul fire. Soul fire only needs its base; how fire ages, spreads and opens portals is not modelled. */
final class BaseFireBlock implements BlockBehaviour {
    private static final int SHORTEST_DELAY = 30;
    private static final int BURN_SECONDS = 8;
    private static final String SPREADS = "fire would spread or go out";

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (isSoulFire(state)) {
            return;
        }
        level.scheduledTicks().schedule(pos, state.type(), SHORTEST_DELAY);
        if (Direction.ALL.stream().anyMatch(side -> PortalBlock.isFrame(level.getBlock(pos, side)))) {
            level.notModelled(pos, "fire could open a portal");
        }
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        level.notModelled(pos, SPREADS);
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (isSoulFire(state)) {
            return level.getBlock(pos, Direction.DOWN).type().isIn("soul_fire_base_blocks") ? state : Blocks.AIR;
        }
        if (Direction.ALL.stream().allMatch(each -> level.getBlock(pos, each).isAir())) {
            return Blocks.AIR;
        }
        // Without a floor it depends on which neighbours burn, and the game data does not list those.
        if (!level.isSturdy(Direction.DOWN.of(pos), Direction.UP, SupportType.FULL)) {
            level.notModelled(pos, SPREADS);
        }
        return state;
    }

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        entity.ignite(BURN_SECONDS);
        entity.hurt(DamageType.IN_FIRE, isSoulFire(state) ? 2 : 1);
    }

    private static boolean isSoulFire(BlockState state) {
        return state.type().name().equals("soul_fire");
    }
}
