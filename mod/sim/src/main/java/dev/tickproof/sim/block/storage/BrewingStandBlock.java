package dev.tickproof.sim.block.storage;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.TickingBlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.Ingredients;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.List;
import java.util.stream.IntStream;

/** Holds three bottles, an ingredient and blaze powder, of which it uses one at once. Brewing is not modelled. */
public final class BrewingStandBlock extends ContainerBlock {
    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new BrewingStandBlockEntity(level, pos, state.type());
    }

    private static final class BrewingStandBlockEntity extends BaseContainerBlockEntity implements TickingBlockEntity {
        private static final List<Property<Boolean>> HAS_BOTTLE =
                List.of(new Property<>("has_bottle_0"), new Property<>("has_bottle_1"), new Property<>("has_bottle_2"));
        private static final int INGREDIENT = 3;
        private static final int FUEL = 4;
        private static final int FUEL_USES = 20;

        private int fuel;
        private boolean brewing;

        BrewingStandBlockEntity(Level level, BlockPos pos, BlockType block) {
            super(level, pos, block, 5);
        }

        @Override
        public IntStream slotsForFace(Direction face) {
            return face == Direction.UP
                    ? IntStream.of(INGREDIENT)
                    : IntStream.of(0, 1, 2, face == Direction.DOWN ? INGREDIENT : FUEL);
        }

        @Override
        public boolean canPlaceItem(int slot, ItemStack stack) {
            return switch (slot) {
                case INGREDIENT -> Ingredients.BREWING.contains(stack);
                case FUEL -> stack.isIn("brewing_fuel");
                default -> get(slot).isEmpty() && (isPotion(stack) || isEmptyBottle(stack));
            };
        }

        @Override
        public boolean canTakeItem(Container taker, int slot) {
            return slot != INGREDIENT || isEmptyBottle(get(slot));
        }

        @Override
        public boolean tick() {
            if (fuel <= 0 && get(FUEL).isIn("brewing_fuel")) {
                refuel();
            }
            BlockState shown = state();
            boolean hasPotion = false;
            for (int slot = 0; slot < HAS_BOTTLE.size(); slot++) {
                shown = shown.with(HAS_BOTTLE.get(slot), !get(slot).isEmpty());
                hasPotion |= isPotion(get(slot));
            }
            level.setBlock(pos, shown, UpdateFlags.SHAPES_ONLY);
            boolean brews = (fuel > 0 || brewing) && hasPotion && Ingredients.BREWING.contains(get(INGREDIENT));
            if (brews) {
                level.notModelled(pos, "a brewing stand would brew");
            }
            return brews;
        }

        @Override
        protected void read(CompoundTag nbt) {
            super.read(nbt);
            fuel = nbt.getInt("Fuel", 0);
            brewing = nbt.getInt("BrewTime", 0) > 0;
        }

        @Override
        protected void write(CompoundTag nbt) {
            super.write(nbt);
            nbt.putShort("BrewTime", nbt.getInt("BrewTime", 0)).putByte("Fuel", fuel);
        }

        private void refuel() {
            fuel = FUEL_USES;
            set(FUEL, get(FUEL).withCount(get(FUEL).count() - 1));
            changed();
        }

        private static boolean isPotion(ItemStack stack) {
            return stack.name().endsWith("potion");
        }

        private static boolean isEmptyBottle(ItemStack stack) {
            return stack.name().equals("glass_bottle");
        }
    }
}
