package dev.tickproof.sim.command;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import dev.tickproof.core.nbt.NbtPath;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads {@code block POSITION SLOT} or {@code entity TARGETS SLOT}: the game's {@code SlotsArgument} with its holder. */
record SlotArguments(Function<CommandSourceStack, List<DataAccessor>> holders, String name) {
    private static final Map<String, String> EQUIPMENT = Map.of(
            "weapon", "mainhand",
            "weapon.mainhand", "mainhand",
            "weapon.offhand", "offhand",
            "armor.head", "head",
            "armor.chest", "chest",
            "armor.legs", "legs",
            "armor.feet", "feet");

    /** The game's {@code SlotAccess}. */
    record Slot(DataAccessor holder, Supplier<ItemStack> get, Consumer<ItemStack> set) {}

    /** With {@code several}, a name such as {@code container.*} is allowed. */
    static SlotArguments parse(CommandReader reader, boolean several) {
        Function<CommandSourceStack, List<DataAccessor>> holders = holders(reader);
        String name = reader.next().word();
        if (name.matches("(hotbar|inventory|enderchest|horse|player|villager|mob)\\..*|saddle|armor\\.body")) {
            throw CommandReader.notModelled("the slot '" + name + "'");
        }
        boolean one = name.matches("contents|container\\.\\d{1,2}") || EQUIPMENT.containsKey(name);
        if (!one && !(several && name.matches("(container|armor|weapon)\\.\\*"))) {
            throw reader.errorAt(reader.cursor() - name.length(), "Unknown slot '" + name + "'");
        }
        return new SlotArguments(holders, name);
    }

    private static Function<CommandSourceStack, List<DataAccessor>> holders(CommandReader reader) {
        String word = reader.next().word();
        if (word.equals("entity")) {
            EntityArgument targets = EntityArgument.many(reader.next());
            return source -> targets.require(source).stream()
                    .<DataAccessor>map(DataAccessor.OfEntity::new)
                    .toList();
        }
        if (!word.equals("block")) {
            throw reader.incorrect(word);
        }
        WorldCoordinates position = WorldCoordinates.ofCell(reader.next());
        return source -> {
            BlockPos pos = position.loadedCell(source);
            if (!(source.level().blockEntities().get(pos) instanceof Container)) {
                throw new CommandException("Target position " + WorldCoordinates.describe(pos) + " is not a container");
            }
            return List.of(new DataAccessor.OfBlock(source.level(), pos));
        };
    }

    /** The slots of that name which the holders have. */
    List<Slot> find(CommandSourceStack source) {
        return holders.apply(source).stream().flatMap(this::slotsOf).toList();
    }

    private Stream<Slot> slotsOf(DataAccessor holder) {
        Object owner = switch (holder) {
            case DataAccessor.OfBlock(Level level, BlockPos pos) ->
                level.blockEntities().get(pos);
            case DataAccessor.OfEntity(Entity entity) -> entity;
            case DataAccessor.OfStorage _ -> null;
        };
        if (owner instanceof Container container) {
            return IntStream.range(0, container.size())
                    .filter(index -> names("container." + index) || index == 0 && names("contents"))
                    .mapToObj(index -> new Slot(holder, () -> container.get(index), stack -> {
                        container.set(index, stack);
                        container.changed();
                        if (holder instanceof DataAccessor.OfBlock(Level level, BlockPos pos)) {
                            level.hooks().blockDataChanged(level, pos);
                        }
                    }));
        }
        String type = ((Entity) owner).type();
        if (type.equals("minecraft:armor_stand")) {
            return EQUIPMENT.keySet().stream()
                    .filter(this::names)
                    .map(slot -> inData(holder, "equipment." + EQUIPMENT.get(slot)));
        }
        boolean holdsOne = type.equals("minecraft:item") || type.endsWith("item_frame");
        return holdsOne && (names("contents") || names("container.0"))
                ? Stream.of(inData(holder, "Item"))
                : Stream.empty();
    }

    private boolean names(String slot) {
        return name.endsWith("*") ? slot.startsWith(name.replace("*", "")) : slot.equals(name);
    }

    private static Slot inData(DataAccessor holder, String place) {
        NbtPath path = NbtPath.parse(place);
        return new Slot(
                holder,
                () -> ListTag.of(path.select(holder.read())).compounds().stream()
                        .map(ItemStack::fromNbt)
                        .findAny()
                        .orElse(ItemStack.EMPTY),
                stack -> {
                    CompoundTag data = holder.read();
                    path.update(
                            data, new CompoundTag(), _ -> stack.isEmpty() ? null : stack.writeTo(new CompoundTag()));
                    holder.write(data);
                });
    }
}
