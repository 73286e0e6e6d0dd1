package dev.tickproof.sim.block.partial;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.block.ReportingBlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** A comparator reads its honey, and a bottle or shears take that. Bees are not modelled. */
final class BeehiveBlock implements HasAnalogOutput {
    private static final Property<Integer> HONEY = new Property<>("honey_level");
    private static final int FULL = 5;

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        return state.get(HONEY);
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        if (state.get(HONEY) < FULL) {
            return InteractionResult.PASS;
        }
        switch (click.held().name()) {
            case "glass_bottle" -> click.exchange(ItemStack.of("honey_bottle"));
            case "shears" ->
                Drops.pop(level, pos.centre(), ItemStack.of("honeycomb").withCount(3));
            default -> {
                return InteractionResult.PASS;
            }
        }
        level.setBlock(pos, state.with(HONEY, 0), UpdateFlags.NORMAL);
        return InteractionResult.SUCCESS;
    }

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new ReportingBlockEntity(
                level,
                pos,
                state.type(),
                "bees would leave their hive",
                (_, data) -> !data.getList("bees").values().isEmpty());
    }
}
