package dev.tickproof.probe;

import java.util.List;
import java.util.Optional;

/**
 * A read-only view of the dimension that the probe was loaded in. It is valid until the {@link Probe} method that was
 * given it returns, and throws {@link IllegalStateException} after that.
 *
 * <p>Reading a block throws a {@link RuntimeException} unless its chunk is loaded and ticking.
 */
public interface WorldView {
    /** Returns the game time in ticks, which stands still while the game is frozen. */
    long gameTime();

    /** Returns the entities other than players, in the order in which the game ticks them. */
    List<EntityView> entities();

    /**
     * Finds the entities of one type.
     *
     * @param type a type id such as {@code minecraft:minecart}, in which {@code minecraft:} may be left out
     * @return those entities, in the order in which the game ticks them
     */
    default List<EntityView> entities(String type) {
        String id = type.contains(":") ? type : "minecraft:" + type;
        return entities().stream().filter(entity -> entity.type().equals(id)).toList();
    }

    /**
     * Reads a block's state.
     *
     * @param x the block's x coordinate
     * @param y the block's y coordinate
     * @param z the block's z coordinate
     * @return the state with every property, such as {@code minecraft:lever[face=floor,facing=east,powered=false]}
     */
    String block(int x, int y, int z);

    /**
     * Reads a block entity's data.
     *
     * @param x the block's x coordinate
     * @param y the block's y coordinate
     * @param z the block's z coordinate
     * @return the data as SNBT, or empty if the block has no block entity
     */
    Optional<String> blockNbt(int x, int y, int z);

    /**
     * Reads the items in a container block.
     *
     * @param x the block's x coordinate
     * @param y the block's y coordinate
     * @param z the block's z coordinate
     * @return its stacks, or an empty list if the block is no container
     */
    List<Item> items(int x, int y, int z);
}
