package dev.tickproof.core.game;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.Tag;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Blocks in the game's structure format, for an engine that places them as a structure at {@code origin}. */
public record StructureData(BlockPos origin, byte[] nbt) {
    /** Packs a non-empty list of blocks whose states came from {@link World#resolveBlockState}. */
    public static StructureData of(List<PlacedBlock> blocks) {
        BlockPos min = blocks.stream()
                .map(PlacedBlock::pos)
                .reduce((a, b) -> Box.between(a, b).min())
                .orElseThrow();
        BlockPos max = blocks.stream()
                .map(PlacedBlock::pos)
                .reduce((a, b) -> Box.between(a, b).max())
                .orElseThrow();
        Map<String, Integer> palette = new LinkedHashMap<>();
        List<Tag> entries = new ArrayList<>();
        for (PlacedBlock block : blocks) {
            palette.putIfAbsent(block.state(), palette.size());
            CompoundTag entry =
                    new CompoundTag().put("pos", offset(min, block.pos())).putInt("state", palette.get(block.state()));
            block.nbt().ifPresent(data -> entry.put("nbt", Nbt.read(data)));
            entries.add(entry);
        }
        CompoundTag structure = new CompoundTag()
                .put("size", offset(min, max.offset(1, 1, 1)))
                .put(
                        "palette",
                        ListTag.of(palette.keySet().stream()
                                .map(StructureData::paletteEntry)
                                .toList()))
                .put("blocks", ListTag.of(entries))
                .put("entities", ListTag.EMPTY);
        return new StructureData(min, Nbt.write(structure));
    }

    private static ListTag offset(BlockPos from, BlockPos to) {
        return ListTag.of(
                new Tag.IntTag(to.x() - from.x()),
                new Tag.IntTag(to.y() - from.y()),
                new Tag.IntTag(to.z() - from.z()));
    }

    private static CompoundTag paletteEntry(String state) {
        String[] words = state.split("[\\[=,\\]]");
        CompoundTag properties = new CompoundTag();
        for (int key = 1; key < words.length; key += 2) {
            properties.putString(words[key], words[key + 1]);
        }
        CompoundTag entry = new CompoundTag().putString("Name", words[0]);
        return properties.isEmpty() ? entry : entry.put("Properties", properties);
    }
}
