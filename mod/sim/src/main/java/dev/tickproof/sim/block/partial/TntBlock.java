package dev.tickproof.sim.block.partial;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import java.util.Set;

/** Explosions are not modelled, so TNT stays where it is when it would be primed. */
final class TntBlock implements BlockBehaviour {
    private static final Property<Boolean> UNSTABLE = new Property<>("unstable");
    private static final String PRIMED = "TNT would be primed";

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        neighborChanged(level, pos, state, state.type());
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (level.signals().isPowered(pos)) {
            level.notModelled(pos, PRIMED);
        }
    }

    @Override
    public void attack(Level level, BlockPos pos, BlockState state) {
        if (state.get(UNSTABLE)) {
            level.notModelled(pos, PRIMED);
        }
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        if (!Set.of("flint_and_steel", "fire_charge").contains(click.held().name())) {
            return InteractionResult.PASS;
        }
        level.notModelled(pos, PRIMED);
        return InteractionResult.SUCCESS;
    }
}
