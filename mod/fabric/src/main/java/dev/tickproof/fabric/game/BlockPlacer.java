package dev.tickproof.fabric.game;

import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.Placement;
import dev.tickproof.core.game.StructureData;
import java.util.List;
import java.util.Optional;
import net.minecraft.core.HolderLookup;
import net.minecraft.core.registries.Registries;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.util.ProblemReporter;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.levelgen.structure.templatesystem.StructurePlaceSettings;
import net.minecraft.world.level.levelgen.structure.templatesystem.StructureTemplate;
import net.minecraft.world.level.storage.TagValueInput;

/** Writes blocks into a level. */
record BlockPlacer(ServerLevel level, HolderLookup.Provider registries) {
    /** The {@code setBlock} flags that only notify clients: no block update, no drops and no placement callback. */
    private static final int SILENTLY = 818;

    private static final int UPDATE_NEIGHBOURS_AND_CLIENTS = 3;

    void place(List<PlacedBlock> blocks, Placement placement) {
        for (PlacedBlock block : blocks) {
            // The game would skip it without a word.
            if (!level.isInValidBounds(Convert.toGame(block.pos()))) {
                throw new GameRefusal("Block " + block.pos() + " is outside the world");
            }
        }
        if (placement == Placement.SILENT) {
            blocks.forEach(this::placeSilently);
        } else if (!blocks.isEmpty()) {
            placeAsStructure(StructureData.of(blocks), placement == Placement.QUIET);
        }
    }

    private void placeSilently(PlacedBlock block) {
        var pos = Convert.toGame(block.pos());
        BlockState state = BlockStates.parse(level, block.state());
        Optional<CompoundTag> data = block.nbt().map(Convert::toGame);
        // Writing the state that is already there changes nothing, so the old block entity would keep its items.
        level.removeBlockEntity(pos);
        level.setBlock(pos, state, SILENTLY);
        BlockEntity fresh = level.getBlockEntity(pos);
        if (fresh != null) {
            data.ifPresent(
                    tag -> fresh.loadWithComponents(TagValueInput.create(ProblemReporter.DISCARDING, registries, tag)));
            // Marks the chunk as needing a save. `setChanged` would also update comparators.
            level.blockEntityChanged(pos);
        }
    }

    private void placeAsStructure(StructureData structure, boolean knownShape) {
        StructureTemplate template = new StructureTemplate();
        template.load(level.holderLookup(Registries.BLOCK), Convert.toGame(structure.nbt()));
        StructurePlaceSettings settings = new StructurePlaceSettings().setKnownShape(knownShape);
        var origin = Convert.toGame(structure.origin());
        template.placeInWorld(
                level, origin, origin, settings, settings.getRandom(origin), UPDATE_NEIGHBOURS_AND_CLIENTS);
    }
}
