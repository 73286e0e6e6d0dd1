package dev.tickproof.probe;

import java.util.List;
import java.util.Optional;

/** The dimension that the probe was loaded in. Blocks can be read only where their chunk is loaded and ticking. */
public interface WorldView {
    long gameTime();

    /** The entities other than players, in tick order. */
    List<EntityView> entities();

    /** Those of one type, such as {@code minecraft:minecart}. */
    default List<EntityView> entities(String type) {
        String id = type.contains(":") ? type : "minecraft:" + type;
        return entities().stream().filter(entity -> entity.type().equals(id)).toList();
    }

    /** A block state with every property, such as {@code minecraft:lever[face=floor,facing=east,powered=false]}. */
    String block(int x, int y, int z);

    /** A block entity's data as SNBT. */
    Optional<String> blockNbt(int x, int y, int z);

    /** What a container block holds. */
    List<Item> items(int x, int y, int z);
}
