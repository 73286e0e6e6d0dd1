package dev.tickproof.sim.block.storage;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.TickingBlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.Ingredients;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A furnace, smoker or blast furnace. It holds items on the right sides, but smelting is not modelled. */
public final class AbstractFurnaceBlock extends ContainerBlock {
    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new AbstractFurnaceBlockEntity(level, pos, state.type());
    }

    private static final class AbstractFurnaceBlockEntity extends BaseContainerBlockEntity
            implements TickingBlockEntity {
        private static final int INPUT = 0;
        private static final int FUEL = 1;
        private static final int RESULT = 2;

        private boolean burning;

        AbstractFurnaceBlockEntity(Level level, BlockPos pos, BlockType block) {
            super(level, pos, block, 3);
        }

        @Override
        public IntStream slotsForFace(Direction face) {
            return face == Direction.DOWN
                    ? IntStream.of(RESULT, FUEL)
                    : IntStream.of(face == Direction.UP ? INPUT : FUEL);
        }

        @Override
        public boolean canPlaceItem(int slot, ItemStack stack) {
            return slot == INPUT || (slot == FUEL && (Ingredients.isFuel(stack) || isFirstBucket(stack)));
        }

        @Override
        public boolean canTakeItem(Container taker, int slot) {
            return slot != FUEL
                    || Set.of("bucket", "water_bucket").contains(get(FUEL).name());
        }

        @Override
        public boolean tick() {
            boolean lights = Ingredients.isFuel(get(FUEL))
                    && smelts(get(INPUT))
                    && !get(RESULT).isFull();
            if (burning || lights) {
                level.notModelled(pos, burning ? "a furnace would burn its fuel" : "a furnace would light");
            }
            return burning || lights;
        }

        @Override
        protected void read(CompoundTag nbt) {
            super.read(nbt);
            burning = nbt.getInt("lit_time_remaining", nbt.getInt("BurnTime", 0)) > 0;
        }

        private boolean isFirstBucket(ItemStack stack) {
            return stack.name().equals("bucket") && get(FUEL).item() != stack.item();
        }

        private boolean smelts(ItemStack input) {
            return switch (state().type().name()) {
                case "smoker" -> Ingredients.FOOD.contains(input);
                case "blast_furnace" -> Ingredients.METAL.contains(input);
                default ->
                    Stream.of(Ingredients.FOOD, Ingredients.METAL, Ingredients.OTHER)
                            .anyMatch(items -> items.contains(input));
            };
        }
    }
}
