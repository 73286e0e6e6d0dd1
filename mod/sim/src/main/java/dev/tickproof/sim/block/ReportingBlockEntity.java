package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.world.Level;
import java.util.function.BiPredicate;

/** The data of a block whose work in each tick is not modelled. It reports that for as long as the block would work. */
public final class ReportingBlockEntity extends BlockEntity implements TickingBlockEntity {
    private final String what;
    private final BiPredicate<BlockState, CompoundTag> wouldWork;
    private CompoundTag data = new CompoundTag();

    public ReportingBlockEntity(
            Level level, BlockPos pos, BlockType block, String what, BiPredicate<BlockState, CompoundTag> wouldWork) {
        super(level, pos, block);
        this.what = what;
        this.wouldWork = wouldWork;
    }

    @Override
    public boolean tick() {
        boolean works = wouldWork.test(state(), data);
        if (works) {
            level.notModelled(pos, what);
        }
        return works;
    }

    @Override
    protected void read(CompoundTag nbt) {
        data = nbt;
    }
}
