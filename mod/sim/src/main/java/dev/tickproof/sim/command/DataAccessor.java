package dev.tickproof.sim.command;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.Storable;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import java.util.function.Function;

/** An entity, a block entity or a storage, as the holder of data. */
sealed interface DataAccessor {
    /** Reads {@code entity TARGET}, {@code block POSITION} or {@code storage ID}. */
    static Function<CommandSourceStack, DataAccessor> parse(CommandReader reader) {
        String word = reader.next().word();
        if (word.equals("entity")) {
            EntityArgument target = EntityArgument.one(reader.next());
            return source -> new OfEntity(target.require(source).getFirst());
        }
        if (word.equals("block")) {
            WorldCoordinates position = WorldCoordinates.ofCell(reader.next());
            return source -> new OfBlock(source.level(), position.loadedCell(source));
        }
        if (word.equals("storage")) {
            String id = StringArguments.id(reader.next());
            return source -> new OfStorage(source.level(), id);
        }
        throw reader.incorrect(word);
    }

    /** {@code entity}, {@code block} or {@code storage}. */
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

    record OfStorage(Level level, String name) implements DataAccessor {
        @Override
        public String kind() {
            return "storage";
        }

        @Override
        public CompoundTag read() {
            return level.commandStorage().getCompound(name).copy();
        }

        @Override
        public void write(CompoundTag data) {
            level.commandStorage().put(name, Storable.require(data));
        }
    }
}
