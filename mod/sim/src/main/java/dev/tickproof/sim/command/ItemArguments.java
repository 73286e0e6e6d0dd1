package dev.tickproof.sim.command;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.NbtPath;
import dev.tickproof.core.nbt.Snbt;
import dev.tickproof.core.nbt.Tag;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.data.ItemType;
import dev.tickproof.sim.data.Storable;
import dev.tickproof.sim.item.ItemStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Reads {@code id[components]}: the game's {@code ItemArgument} and {@code ItemPredicateArgument}. */
final class ItemArguments {
    private ItemArguments() {}

    /** One item, with its components. */
    static ItemStack item(CommandReader reader) {
        String id = StringArguments.id(reader);
        CompoundTag components = new CompoundTag();
        readBrackets(reader, () -> {
            if (reader.skip('!')) {
                components.put("!" + StringArguments.id(reader), new CompoundTag());
                return;
            }
            String name = StringArguments.id(reader);
            expect(reader, '=');
            components.put(name, value(reader));
        });
        return ItemStack.fromNbt(new CompoundTag().putString("id", id).put("components", Storable.require(components)));
    }

    /** A test of a stack: {@code *}, an id or a {@code #tag}, then any tests of its count and components. */
    static Predicate<ItemStack> test(CommandReader reader) {
        List<Predicate<ItemStack>> tests = new ArrayList<>(List.of(type(reader)));
        readBrackets(reader, () -> {
            Predicate<ItemStack> any = term(reader);
            for (reader.skipSpaces(); reader.skip('|'); reader.skipSpaces()) {
                any = any.or(term(reader));
            }
            tests.add(any);
        });
        return stack -> tests.stream().allMatch(test -> test.test(stack));
    }

    private static Predicate<ItemStack> type(CommandReader reader) {
        if (reader.skip('*')) {
            return _ -> true;
        }
        if (reader.skip('#')) {
            String tag = StringArguments.id(reader);
            Set<String> ids =
                    GameData.get().itemTag(tag).orElseThrow(() -> reader.error("Unknown item tag '" + tag + "'"));
            return stack -> ids.contains(stack.item().id());
        }
        ItemType item = GameData.get().item(StringArguments.id(reader));
        return stack -> stack.item() == item;
    }

    private static Predicate<ItemStack> term(CommandReader reader) {
        reader.skipSpaces();
        boolean negated = reader.skip('!');
        String name = StringArguments.id(reader);
        reader.skipSpaces();
        Predicate<ItemStack> test;
        if (name.equals("minecraft:count") && (reader.skip('=') || reader.skip('~'))) {
            test = count(value(reader));
        } else if (name.equals("minecraft:custom_data") && reader.skip('~')) {
            Tag pattern = value(reader);
            test = stack -> NbtPath.matches(pattern, stack.components().getCompound(name));
        } else if (!name.equals("minecraft:custom_data") && !name.equals("minecraft:custom_name")) {
            // No item has those two by default. For the others, the defaults would have to be known.
            throw CommandReader.notModelled("a test of the component '" + name + "'");
        } else if (reader.skip('=')) {
            Tag wanted = value(reader);
            test = stack -> wanted.equals(stack.components().get(name));
        } else {
            test = stack -> stack.components().contains(name);
        }
        return negated ? test.negate() : test;
    }

    private static Predicate<ItemStack> count(Tag range) {
        return switch (range) {
            case Tag.NumberTag exact -> stack -> stack.count() == exact.number().intValue();
            case CompoundTag ends ->
                stack -> stack.count() >= ends.getInt("min", 0)
                        && stack.count() <= ends.getInt("max", Integer.MAX_VALUE);
            default -> throw new CommandException("Malformed 'minecraft:count' predicate: " + Snbt.canonical(range));
        };
    }

    private static Tag value(CommandReader reader) {
        reader.skipSpaces();
        return reader.readWith(Snbt::parse);
    }

    private static void readBrackets(CommandReader reader, Runnable entry) {
        if (!reader.skip('[') || reader.skip(']')) {
            return;
        }
        do {
            reader.skipSpaces();
            entry.run();
            reader.skipSpaces();
        } while (reader.skip(','));
        expect(reader, ']');
    }

    private static void expect(CommandReader reader, char wanted) {
        reader.skipSpaces();
        if (!reader.skip(wanted)) {
            throw reader.error("Expected '" + wanted + "'");
        }
    }
}
