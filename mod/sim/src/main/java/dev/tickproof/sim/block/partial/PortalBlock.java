package dev.tickproof.sim.block.partial;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;

/** The game's three portals, which lead nowhere here. A nether portal breaks with its frame. */
final class PortalBlock implements BlockBehaviour {
    private static final Property<String> AXIS = new Property<>("axis");

    static boolean isFrame(BlockState state) {
        return state.type().name().equals("obsidian");
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        boolean inPlane = state.type().has(AXIS)
                && (!side.isHorizontal() || side.axis().name().equalsIgnoreCase(state.get(AXIS)));
        return inPlane && !neighbour.is(state.type()) && !isFrame(neighbour) ? Blocks.AIR : state;
    }

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        level.notModelled(pos, "a portal would take an entity away");
    }
}
