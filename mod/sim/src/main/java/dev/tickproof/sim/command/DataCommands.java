package dev.tickproof.sim.command;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import dev.tickproof.core.nbt.NbtException;
import dev.tickproof.core.nbt.NbtPath;
import dev.tickproof.core.nbt.Snbt;
import dev.tickproof.core.nbt.Tag;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;

/** {@code data get}, {@code merge}, {@code remove} and {@code modify}. */
final class DataCommands {
    private DataCommands() {}

    static Action parse(CommandReader reader) {
        String word = reader.next().word();
        return switch (word) {
            case "get" -> get(DataAccessor.parse(reader), reader);
            case "merge" -> merge(DataAccessor.parse(reader), NbtArguments.compound(reader.next()));
            case "remove" -> remove(DataAccessor.parse(reader), NbtArguments.path(reader.next()));
            case "modify" -> changing(DataAccessor.parse(reader), DataModification.parse(reader));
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
        if (target instanceof DataAccessor.OfStorage) {
            source.tell("Storage %s has the following contents: %s", target.name(), Snbt.display(value));
        } else {
            source.tell("%s has the following %s data: %s", target.name(), target.kind(), Snbt.display(value));
        }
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
        return changing(targets, (_, data) -> {
            data.merge(changes);
            return 1;
        });
    }

    private static Action remove(Function<CommandSourceStack, DataAccessor> targets, NbtPath path) {
        return changing(targets, (_, data) -> path.update(data, null, _ -> null));
    }

    private static Action changing(
            Function<CommandSourceStack, DataAccessor> targets, ToIntBiFunction<CommandSourceStack, CompoundTag> edit) {
        return source -> {
            DataAccessor target = targets.apply(source);
            int changed = change(target, data -> edit.applyAsInt(source, data));
            String what = target instanceof DataAccessor.OfStorage ? "storage" : target.kind() + " data of";
            source.tell("Modified %s %s", what, target.name());
            return changed;
        };
    }

    /** Edits a target's data, and returns the edit's count. Fails if the data stays as it was. */
    static int change(DataAccessor target, ToIntFunction<CompoundTag> edit) {
        CompoundTag before = target.read();
        CompoundTag after = before.copy();
        int changed;
        try {
            changed = edit.applyAsInt(after);
        } catch (NbtException e) {
            throw new CommandException(e.getMessage());
        }
        if (changed == 0 || after.equals(before)) {
            throw new CommandException("Nothing changed. The specified properties already have these values");
        }
        target.write(after);
        return changed;
    }
}
