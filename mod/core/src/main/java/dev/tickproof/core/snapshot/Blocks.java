package dev.tickproof.core.snapshot;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.ops.Places;
import dev.tickproof.core.view.Views;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads, prints and compares blocks. A cell that is not listed holds air. */
final class Blocks {
    private static final String AIR = "minecraft:air";

    private Blocks() {}

    static List<PlacedBlock> read(World world, Scope scope) {
        List<PlacedBlock> blocks = new ArrayList<>();
        for (Box box : scope.boxes()) {
            box.forEach(pos -> {
                String state = world.blockState(pos);
                if (!Views.isAir(state)) {
                    blocks.add(new PlacedBlock(pos, state, world.blockEntityNbt(pos)));
                    Places.requireCells(blocks.size());
                }
            });
        }
        return blocks;
    }

    static byte[] line(PlacedBlock block) {
        return Lines.of(Json.object(
                "kind",
                "block",
                "pos",
                block.pos(),
                "state",
                block.state(),
                "nbt",
                block.nbt().map(Views::snbt)));
    }

    /** Returns the blocks to place in order to turn {@code from} into {@code to}. */
    static List<PlacedBlock> changes(List<PlacedBlock> from, List<PlacedBlock> to) {
        Map<BlockPos, PlacedBlock> left = new LinkedHashMap<>();
        from.forEach(block -> left.put(block.pos(), block));
        List<PlacedBlock> changes = new ArrayList<>();
        for (PlacedBlock wanted : to) {
            PlacedBlock present = left.remove(wanted.pos());
            if (present == null || !isSame(present, wanted)) {
                changes.add(wanted);
            }
        }
        left.keySet().forEach(pos -> changes.add(new PlacedBlock(pos, AIR, Optional.empty())));
        return changes;
    }

    static boolean isMoving(String state) {
        return "minecraft:moving_piston".equals(Views.blockOf(state));
    }

    private static boolean isSame(PlacedBlock a, PlacedBlock b) {
        return a.state().equals(b.state())
                && a.nbt().map(Nbt::read).equals(b.nbt().map(Nbt::read));
    }
}
