package dev.tickproof.fabric.game;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.Signals;
import java.util.OptionalInt;
import net.minecraft.world.Container;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.state.BlockState;

/** A level's redstone power. */
record FabricSignals(Level level) implements Signals {
    @Override
    public int power(BlockPos reader, Face side) {
        return level.getSignal(Convert.toGame(side.of(reader)), Convert.toGame(side));
    }

    @Override
    public OptionalInt reading(BlockPos reader, Face side) {
        var pos = Convert.toGame(side.of(reader));
        BlockState state = level.getBlockState(pos);
        if (!state.hasAnalogOutputSignal()) {
            return OptionalInt.empty();
        }
        // Reading a container would roll its loot table.
        if (level.getBlockEntity(pos) instanceof Container container
                && InventoryStamps.unopenedLoot(container) != null) {
            return OptionalInt.of(1);
        }
        return OptionalInt.of(state.getAnalogOutputSignal(level, pos, Convert.toGame(side.opposite())));
    }

    @Override
    public boolean conducts(BlockPos pos) {
        var cell = Convert.toGame(pos);
        return level.getBlockState(cell).isRedstoneConductor(level, cell);
    }
}
