package dev.tickproof.sim.command;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.world.BlockEdit;
import dev.tickproof.sim.world.BlockInput;
import dev.tickproof.sim.world.Level;
import java.util.Set;

/** {@code setblock POSITION BLOCK [destroy|keep|replace|strict]}. */
final class SetBlockCommand {
    private static final Set<String> MODES = Set.of("destroy", "keep", "replace", "strict");

    private SetBlockCommand() {}

    static Action parse(CommandReader reader) {
        WorldCoordinates position = WorldCoordinates.ofCell(reader.next());
        BlockInput block = BlockArguments.block(reader.next());
        String mode = reader.optional(CommandReader::word).orElse("replace");
        if (!MODES.contains(mode)) {
            throw reader.incorrect(mode);
        }
        return source -> {
            BlockPos pos = position.loadedCell(source);
            if (!set(source.level(), pos, block, mode)) {
                throw new CommandException("Could not set the block");
            }
            source.tell("Changed the block at %s", WorldCoordinates.describe(pos));
            return 1;
        };
    }

    private static boolean set(Level level, BlockPos pos, BlockInput block, String mode) {
        if (mode.equals("keep") && !level.getBlock(pos).isAir()) {
            return false;
        }
        boolean destroys = mode.equals("destroy");
        if (destroys) {
            level.destroyBlock(pos, true);
        }
        BlockEdit edit = new BlockEdit(level, mode.equals("strict"));
        boolean changed = edit.set(pos, block);
        edit.finish();
        return changed || destroys && level.getBlock(pos).isAir();
    }
}
