package dev.tickproof.sim.block;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import java.util.function.BiConsumer;

/** The rules of one kind of block. It holds no state, and by default does nothing. */
public interface BlockBehaviour {
    /** A block with no rules. */
    BlockBehaviour INERT = new BlockBehaviour() {};

    /** Called after each write of the block, even a change of state, and before its neighbours are updated. */
    default void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {}

    /** Called after another block replaced it. */
    default void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {}

    /** A neighbour update, sent by a block of the {@code source} type. */
    default void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {}

    /** A shape update: returns its new state, given the {@code neighbour} on one side. Returning air breaks it. */
    default BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return state;
    }

    /** Lists the diagonal cells that also get its shape updates, each with the side that the update comes from. */
    default void forEachDiagonal(Level level, BlockPos pos, BlockState state, BiConsumer<BlockPos, Direction> target) {}

    /**
     * The state in which a player places it, or air if it could not stay. By default that is its answer to a shape update
     * from every side.
     *
     * @param state the block, already turned the right way
     * @param otherHalf the side where its second cell is yet to be placed, or null
     */
    default BlockState getStateForPlacement(Level level, BlockPos pos, BlockState state, Direction otherHalf) {
        BlockState fitted =
                this instanceof NeedsSupport block && !block.isSupported(level, pos, state) ? Blocks.AIR : state;
        for (Direction side : Direction.ALL) {
            if (side != otherHalf) {
                fitted = Behaviours.of(fitted).updateShape(level, pos, fitted, side, level.getBlock(pos, side));
            }
        }
        return fitted;
    }

    /** Called after a player has placed it. */
    default void setPlacedBy(Level level, BlockPos pos, BlockState state) {}

    /** A scheduled tick. */
    default void tick(Level level, BlockPos pos, BlockState state) {}

    default void triggerEvent(Level level, BlockPos pos, BlockState state, int action, int parameter) {}

    /** The first to hear of a right-click, even one with an empty hand. */
    default InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        return InteractionResult.TRY_WITH_EMPTY_HAND;
    }

    /** A right-click with an empty hand. True if the block reacted. */
    default boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        return false;
    }

    default void attack(Level level, BlockPos pos, BlockState state) {}

    /** The power that a signal source gives to one side: {@code getSignal}, with the direction reversed. */
    default int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return 0;
    }

    /** The power that a conductor on one side passes on: {@code getDirectSignal}, with the direction reversed. */
    default int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return 0;
    }

    /** Called while an entity's box overlaps its cell. */
    default void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {}

    /** Called instead of {@link #entityInside} for a cell that a short move has just taken the entity out of. */
    default void entityLeft(Level level, BlockPos pos, BlockState state, Entity entity) {
        entityInside(level, pos, state, entity);
    }

    /** The part of its cell that an entity must touch to be inside it. */
    default Shape entityInsideShape(BlockState state) {
        return Shape.CUBE;
    }

    /** Whether it can stand in a cell that it has fallen into. If not, it drops as an item. */
    default boolean canLand(Level level, BlockPos pos, BlockState state) {
        return true;
    }

    /** Called while an entity stands on it. */
    default void stepOn(Level level, BlockPos pos, BlockState state, Entity entity) {}

    /** The shape that stops entities. {@code pistonDirection} is null unless a piston is moving the entity. */
    default Shape collisionShape(Level level, BlockPos pos, BlockState state, Direction pistonDirection) {
        return state.collision();
    }

    /** The shape that decides whether other blocks can attach to it. */
    default Shape supportShape(Level level, BlockPos pos, BlockState state) {
        return collisionShape(level, pos, state, null);
    }

    /** Called only for blocks that have a block entity. The default one just stores its data. */
    default BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new BlockEntity(level, pos, state.type());
    }

    /** Whether its block entity is kept when another type of block replaces it. */
    default boolean keepsBlockEntity(BlockState state, BlockState successor) {
        return false;
    }
}
