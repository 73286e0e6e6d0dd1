package dev.tickproof.sim.command;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import java.util.function.Function;

/** An entity or a block entity, as the holder of data. */
sealed interface DataAccessor {
    /** Reads {@code entity TARGET} or {@code block POSITION}. */
    static Function<CommandSourceStack, DataAccessor> parse(CommandReader reader) {
        reader.refuse("data ...", "storage");
        String word = reader.next().word();
        if (word.equals("entity")) {
            EntityArgument target = EntityArgument.one(reader.next());
            return source -> new OfEntity(target.require(source).getFirst());
        }
        if (word.equals("block")) {
            WorldCoordinates position = WorldCoordinates.ofCell(reader.next());
            return source -> new OfBlock(source.level(), position.loadedCell(source));
        }
        throw reader.incorrect(word);
    }

    /** {@code entity} or {@code block}. */
    String kind();

    /** What messages call it. */
    String name();

    CompoundTag read();

    void write(CompoundTag data);

    record OfEntity(Entity entity) implements DataAccessor {
        @Override
        public String kind() {
            return "entity";
        }

        @Override
        public String name() {
            return entity.displayName();
        }

        @Override
        public CompoundTag read() {
            return entity.save();
        }

        @Override
        public void write(CompoundTag data) {
            entity.load(data);
        }
    }

    record OfBlock(Level level, BlockPos pos) implements DataAccessor {
        @Override
        public String kind() {
            return "block";
        }

        @Override
        public String name() {
            return WorldCoordinates.describe(pos);
        }

        @Override
        public CompoundTag read() {
            return level.blockData(pos)
                    .orElseThrow(() -> new CommandException("The target block is not a block entity"));
        }

        @Override
        public void write(CompoundTag data) {
            level.setBlockData(pos, data);
        }
    }
}
