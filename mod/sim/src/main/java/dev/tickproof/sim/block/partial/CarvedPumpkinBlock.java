package dev.tickproof.sim.block.partial;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** Reports when it completes a golem's body, which may lie in any direction. */
final class CarvedPumpkinBlock implements BlockBehaviour {
    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type()) && Direction.ALL.stream().anyMatch(side -> hasBody(level, side.of(pos), side))) {
            level.notModelled(pos, "a golem would come to life");
        }
    }

    private static boolean hasBody(Level level, BlockPos chest, Direction down) {
        BlockState body = level.getBlock(chest);
        boolean tall = level.getBlock(chest, down) == body;
        return switch (body.type().name()) {
            case "snow_block" -> tall;
            case "iron_block" ->
                tall
                        && Direction.ALL.stream()
                                .filter(arm -> arm.axis() != down.axis())
                                .anyMatch(arm -> level.getBlock(chest, arm) == body
                                        && level.getBlock(chest, arm.opposite()) == body);
            default -> body.type().isIn("copper");
        };
    }
}
