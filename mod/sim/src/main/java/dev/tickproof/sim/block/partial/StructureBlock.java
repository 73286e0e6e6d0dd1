package dev.tickproof.sim.block.partial;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;
import java.util.Set;

/** Keeps its data. Saving and loading a structure are not modelled. */
final class StructureBlock implements BlockBehaviour {
    private static final Property<String> MODE = new Property<>("mode");

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (Set.of("save", "load").contains(state.get(MODE)) && level.signals().isPowered(pos)) {
            level.notModelled(pos, "a powered structure block would save or load");
        }
    }
}
