package dev.tickproof.sim.block.redstone;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;

/** A block of the game's own tests. One in the mode {@code start} gives power, and the others notice power. */
public final class TestBlock implements BlockBehaviour {
    private static final Property<String> MODE = new Property<>("mode");
    private static final String START = "start";

    /** Whether a cell holds a test block that has received power since it was placed. */
    public static boolean hasTriggered(Level level, BlockPos pos) {
        return level.blockEntities().get(pos) instanceof TestBlockEntity block && block.triggered;
    }

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new TestBlockEntity(level, pos, state);
    }

    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return SignalGetter.of(state.get(MODE).equals(START)
                && level.blockEntities().get(pos) instanceof TestBlockEntity block
                && block.powered);
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (level.blockEntities().get(pos) instanceof TestBlockEntity block && !block.mode.equals(START)) {
            boolean powered = level.signals().isPowered(pos);
            block.triggered |= powered && !block.powered;
            block.powered = powered;
        }
    }

    private static final class TestBlockEntity extends BlockEntity {
        private String mode;
        private boolean powered;
        private boolean triggered;

        TestBlockEntity(Level level, BlockPos pos, BlockState state) {
            super(level, pos, state.type());
            mode = state.get(MODE);
        }

        @Override
        protected void read(CompoundTag nbt) {
            mode = nbt.getString("mode", "fail");
            powered = nbt.getBoolean("powered", false);
        }

        @Override
        protected void write(CompoundTag nbt) {
            nbt.putString("mode", mode)
                    .putString("message", nbt.getString("message", ""))
                    .putBoolean("powered", powered);
        }
    }
}
