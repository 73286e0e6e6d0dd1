package dev.tickproof.sim.command;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import dev.tickproof.core.nbt.NbtPath;
import dev.tickproof.core.nbt.Snbt;
import dev.tickproof.core.nbt.Tag;
import java.util.List;
import java.util.function.Function;

/** {@code data get TARGET [PATH [SCALE]]} and {@code data merge TARGET DATA}. */
final class DataCommands {
    private DataCommands() {}

    static Action parse(CommandReader reader) {
        reader.refuse("data", "modify", "remove");
        String word = reader.next().word();
        return switch (word) {
            case "get" -> get(DataAccessor.parse(reader), reader);
            case "merge" -> merge(DataAccessor.parse(reader), NbtArguments.compound(reader.next()));
            default -> throw reader.incorrect(word);
        };
    }

    private static Action get(Function<CommandSourceStack, DataAccessor> target, CommandReader reader) {
        if (!reader.hasNext()) {
            return source -> showAll(source, target.apply(source));
        }
        NbtPath path = NbtArguments.path(reader.next());
        if (!reader.hasNext()) {
            return source -> showValue(source, target.apply(source), path);
        }
        double scale = NumberArguments.decimal(reader.next());
        return source -> showScaled(source, target.apply(source), path, scale);
    }

    private static int showAll(CommandSourceStack source, DataAccessor target) {
        show(source, target, target.read());
        return 1;
    }

    private static int showValue(CommandSourceStack source, DataAccessor target, NbtPath path) {
        Tag value = onlyValue(target, path);
        show(source, target, value);
        return switch (value) {
            case Tag.NumberTag number -> (int) Math.floor(number.number().doubleValue());
            case Tag.StringTag text -> text.value().length();
            case Tag.ByteArrayTag array -> array.value().length;
            case Tag.IntArrayTag array -> array.value().length;
            case Tag.LongArrayTag array -> array.value().length;
            case ListTag list -> list.values().size();
            case CompoundTag compound -> compound.size();
        };
    }

    private static int showScaled(CommandSourceStack source, DataAccessor target, NbtPath path, double scale) {
        if (!(onlyValue(target, path) instanceof Tag.NumberTag number)) {
            throw new CommandException("Can't get " + path + "; only numeric tags are allowed");
        }
        int scaled = (int) Math.floor(number.number().doubleValue() * scale);
        String holder = target instanceof DataAccessor.OfBlock ? "block " + target.name() : target.name();
        source.tell("%s on %s after scale factor of %.2f is %d", path, holder, scale, scaled);
        return scaled;
    }

    private static void show(CommandSourceStack source, DataAccessor target, Tag value) {
        source.tell("%s has the following %s data: %s", target.name(), target.kind(), Snbt.display(value));
    }

    private static Tag onlyValue(DataAccessor target, NbtPath path) {
        List<Tag> values = path.select(target.read());
        if (values.isEmpty()) {
            throw new CommandException("Found no elements matching " + path);
        }
        if (values.size() > 1) {
            throw new CommandException("This argument accepts a single NBT value");
        }
        return values.getFirst();
    }

    private static Action merge(Function<CommandSourceStack, DataAccessor> targets, CompoundTag changes) {
        return source -> {
            DataAccessor target = targets.apply(source);
            CompoundTag before = target.read();
            CompoundTag after = before.copy().merge(changes);
            if (after.equals(before)) {
                throw new CommandException("Nothing changed. The specified properties already have these values");
            }
            target.write(after);
            source.tell("Modified %s data of %s", target.kind(), target.name());
            return 1;
        };
    }
}
