package dev.tickproof.sim.command;

import dev.tickproof.sim.item.ItemStack;
import java.util.List;
import java.util.function.Function;

/** {@code item replace TARGET SLOT with ITEM [COUNT]} and {@code item replace TARGET SLOT from SOURCE SLOT}. */
final class ItemCommands {
    private ItemCommands() {}

    static Action parse(CommandReader reader) {
        reader.refuse("item", "modify");
        String word = reader.next().word();
        if (!word.equals("replace")) {
            throw reader.incorrect(word);
        }
        SlotArguments targets = SlotArguments.parse(reader, false);
        Function<CommandSourceStack, ItemStack> stacks = stack(reader);
        return source -> {
            ItemStack stack = stacks.apply(source);
            List<SlotArguments.Slot> slots = targets.find(source);
            if (slots.isEmpty()) {
                throw new CommandException("The target does not have slot " + targets.name());
            }
            slots.forEach(slot -> slot.set().accept(stack));
            DataAccessor first = slots.getFirst().holder();
            source.tell(
                    "Replaced a slot %s %s with %s",
                    first instanceof DataAccessor.OfBlock ? "at" : "on",
                    slots.size() == 1 ? first.name() : slots.size() + " entities",
                    stack.item().id());
            return slots.size();
        };
    }

    private static Function<CommandSourceStack, ItemStack> stack(CommandReader reader) {
        String word = reader.next().word();
        if (word.equals("from")) {
            SlotArguments origin = SlotArguments.parse(reader, false);
            if (reader.hasNext()) {
                throw CommandReader.notModelled("item modifiers");
            }
            return source -> origin.find(source).stream()
                    .findFirst()
                    .map(slot -> slot.get().get())
                    .orElseThrow(() -> new CommandException("The source does not have slot " + origin.name()));
        }
        if (!word.equals("with")) {
            throw reader.incorrect(word);
        }
        ItemStack item = ItemArguments.item(reader.next());
        int count = reader.optional(NumberArguments::integer).orElse(1);
        if (count < 1) {
            throw reader.error("Integer must not be less than 1: found " + count);
        }
        if (count > item.limit()) {
            throw new CommandException(item.item().id() + " can only stack up to " + item.limit());
        }
        return _ -> item.isEmpty() ? item : item.withCount(count);
    }
}
