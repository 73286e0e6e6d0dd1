package dev.tickproof.sim.block.storage;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.TYPE;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Holder;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import java.util.List;

/** A chest pairs with an adjacent one whose {@code type} points at it. Comparators read 0 if a conductor is on top. */
public class ChestBlock extends ContainerBlock {
    private static final String SINGLE = "single";

    /** It joins a single chest beside it that faces the same way. */
    @Override
    public BlockState getStateForPlacement(Level level, BlockPos pos, BlockState state, Direction otherHalf) {
        Direction right = state.get(FACING).clockwise();
        for (Direction side : List.of(right, right.opposite())) {
            BlockState other = level.getBlock(pos, side);
            if (areAlike(state, other) && partnerSide(other) == null && other.get(FACING) == state.get(FACING)) {
                return state.with(TYPE, side == right ? "left" : "right");
            }
        }
        return state;
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (!side.isHorizontal() || !areAlike(state, neighbour)) {
            return side == partnerSide(state) ? state.with(TYPE, SINGLE) : state;
        }
        boolean pointsHere = partnerSide(neighbour) == side.opposite() && neighbour.get(FACING) == state.get(FACING);
        BlockState joined = pointsHere && partnerSide(state) == null
                ? state.with(TYPE, isRight(neighbour) ? "left" : "right")
                : state;
        // The halves of a copper chest take on each other's oxidation.
        return partnerSide(joined) == side ? neighbour.with(joined.properties()) : joined;
    }

    @Override
    public boolean keepsBlockEntity(BlockState state, BlockState successor) {
        return areAlike(state, successor);
    }

    @Override
    public Container slots(Level level, BlockPos pos, BlockState state) {
        Container own = super.slots(level, pos, state);
        BlockPos partner = partner(level, pos, state);
        if (own == null || partner == null || !(level.blockEntities().get(partner) instanceof Container other)) {
            return own;
        }
        return isRight(state)
                ? new CompoundContainer(own, other, own.holder())
                : new CompoundContainer(other, own, own.holder());
    }

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        BlockPos partner = partner(level, pos, state);
        return isBlocked(level, pos) || (partner != null && isBlocked(level, partner))
                ? 0
                : super.getAnalogOutputSignal(level, pos, state);
    }

    static boolean isBlocked(Level level, BlockPos pos) {
        return level.getBlock(pos, Direction.UP).conducts();
    }

    private static boolean areAlike(BlockState chest, BlockState other) {
        return other.is(chest.type())
                || (chest.type().isIn("copper_chests") && other.type().isIn("copper_chests"));
    }

    static boolean isRight(BlockState chest) {
        return chest.get(TYPE).equals("right");
    }

    /** Where its other half should be, or null if it is single. */
    private static Direction partnerSide(BlockState chest) {
        if (chest.get(TYPE).equals(SINGLE)) {
            return null;
        }
        return isRight(chest)
                ? chest.get(FACING).anticlockwise()
                : chest.get(FACING).clockwise();
    }

    static BlockPos partner(Level level, BlockPos pos, BlockState chest) {
        Direction side = partnerSide(chest);
        if (side == null) {
            return null;
        }
        BlockState other = level.getBlock(pos, side);
        return other.is(chest.type()) && other.get(FACING) == chest.get(FACING) && partnerSide(other) == side.opposite()
                ? side.of(pos)
                : null;
    }

    /** A double chest. Its {@code holder} is the half that was accessed. */
    private record CompoundContainer(Container first, Container second, Holder holder) implements Container {
        @Override
        public int size() {
            return 2 * CHEST_SLOTS;
        }

        @Override
        public ItemStack get(int slot) {
            return at(slot).get(slot % CHEST_SLOTS);
        }

        @Override
        public void set(int slot, ItemStack stack) {
            at(slot).set(slot % CHEST_SLOTS, stack);
        }

        @Override
        public void touched(int slot) {
            at(slot).changed();
        }

        @Override
        public void changed() {
            first.changed();
            second.changed();
        }

        private Container at(int slot) {
            return slot < CHEST_SLOTS ? first : second;
        }
    }
}
