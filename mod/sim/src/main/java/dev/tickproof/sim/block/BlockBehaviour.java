package dev.tickproof.sim.block;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import java.util.function.BiConsumer;

/** The rules of one kind of block. It holds no state, and by default does nothing. */
public interface BlockBehaviour {
    /** A block that only takes up room. */
    BlockBehaviour INERT = new BlockBehaviour() {};

    /** After the block is written, also over another state of itself, and before its neighbours hear of it. */
    default void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {}

    /** After another block took its cell. */
    default void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {}

    /** A neighbour update, sent by a block of the {@code source} type. */
    default void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {}

    /** A shape update: what the block becomes now that this is on one side of it. Air breaks it. */
    default BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return state;
    }

    /** Names the cells beyond its neighbours that get its shape updates, each with the side they come from. */
    default void forEachDiagonal(Level level, BlockPos pos, BlockState state, BiConsumer<BlockPos, Direction> target) {}

    /** A scheduled tick. */
    default void tick(Level level, BlockPos pos, BlockState state) {}

    default void triggerEvent(Level level, BlockPos pos, BlockState state, int action, int parameter) {}

    /** A right-click with an empty hand. True if the block reacted. */
    default boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        return false;
    }

    default void attack(Level level, BlockPos pos, BlockState state) {}

    /** The power that it gives to the block on one side. Asked only of the game's signal sources. */
    default int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return 0;
    }

    /** The power that a conductor on one side passes on. */
    default int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return 0;
    }

    /** While an entity's box reaches into its cell. */
    default void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {}

    /** While an entity stands on it. */
    default void stepOn(Level level, BlockPos pos, BlockState state, Entity entity) {}

    /** What stops entities. {@code pistonDirection} is the way that a piston is moving the entity, or null. */
    default Shape collisionShape(Level level, BlockPos pos, BlockState state, Direction pistonDirection) {
        return state.collision();
    }

    /** What other blocks can be fixed to. */
    default Shape supportShape(Level level, BlockPos pos, BlockState state) {
        return collisionShape(level, pos, state, null);
    }

    /** Asked only of blocks that have a block entity. The default one just keeps its data. */
    default BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new BlockEntity(level, pos, state.type());
    }

    /** Whether another type of block that takes its cell inherits its block entity. */
    default boolean keepsBlockEntity(BlockState state, BlockState successor) {
        return false;
    }
}
