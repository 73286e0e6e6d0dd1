package dev.tickproof.sim.block;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.world.Level;
import java.util.Map;
import java.util.Optional;

/** Falls like sand, and may be damaged by the fall. */
public final class AnvilBlock extends FallingBlock {
    private static final float CHANCE_PER_BLOCK = 0.05f;

    /** What is left of an anvil that lands, which may be nothing. */
    public static Optional<BlockState> afterFall(Level level, BlockState anvil, double height) {
        double blocks = Math.ceil(height - 1);
        if (blocks <= 0 || level.random().nextFloat() >= CHANCE_PER_BLOCK * (blocks + 1)) {
            return Optional.of(anvil);
        }
        return Optional.ofNullable(Map.of("anvil", "chipped_anvil", "chipped_anvil", "damaged_anvil")
                        .get(anvil.type().name()))
                .map(name -> BlockState.parse(name).with(FACING, anvil.get(FACING)));
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        return true;
    }
}
