package dev.tickproof.core.watch;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.json.Json;
import java.util.List;
import java.util.function.Consumer;

/** What the audit looks at: up to 64 regions of one dimension, and some entity types. */
public record Watch(String dimension, List<Region> regions, List<String> entityTypes) {
    /** A named box. One that only marks where entities go need not have its blocks logged. */
    public record Region(String name, Box box, boolean blocks) {}

    public boolean logsBlock(BlockPos pos) {
        return firstBlockRegionAt(pos) != null;
    }

    /** Whether a cell is in a region or touches one, even at a corner. */
    public boolean isInOrBeside(BlockPos pos) {
        return regions.stream()
                .map(Region::box)
                .anyMatch(box -> new Box(box.min().offset(-1, -1, -1), box.max().offset(1, 1, 1)).contains(pos));
    }

    /** Whether any region holds the cell. */
    public boolean holds(BlockPos pos) {
        return regionsAt(pos.centre()) != 0;
    }

    /** A bit for each region that holds the point. */
    public long regionsAt(Vec3 point) {
        BlockPos cell = point.cell();
        long mask = 0;
        for (int i = 0; i < regions.size(); i++) {
            if (regions.get(i).box().contains(cell)) {
                mask |= 1L << i;
            }
        }
        return mask;
    }

    public List<Box> blockBoxes() {
        return regions.stream().filter(Region::blocks).map(Region::box).toList();
    }

    /** Visits each cell whose block is logged, once even where regions overlap. */
    public void forEachBlock(Consumer<BlockPos> visitor) {
        regions.stream()
                .filter(Region::blocks)
                .forEach(region -> region.box().forEach(pos -> {
                    if (region.equals(firstBlockRegionAt(pos))) {
                        visitor.accept(pos);
                    }
                }));
    }

    /** In the shape of the {@code watch} operation's arguments. */
    public JsonObject toJson() {
        List<JsonObject> boxes = regions.stream()
                .map(region -> Json.object(
                        "name", region.name(),
                        "corner", region.box().min(),
                        "opposite", region.box().max(),
                        "blocks", region.blocks()))
                .toList();
        return Json.object("dimension", dimension, "regions", boxes, "entity_types", entityTypes);
    }

    private Region firstBlockRegionAt(BlockPos pos) {
        for (Region region : regions) {
            if (region.blocks() && region.box().contains(pos)) {
                return region;
            }
        }
        return null;
    }
}
