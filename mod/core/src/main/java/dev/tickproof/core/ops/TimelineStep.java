package dev.tickproof.core.ops;

import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One step of a timeline, checked. It is an action, a wait for conditions, or with neither a pause.
 *
 * @param when the action is skipped unless all of these hold
 * @param until the wait ends once all of these have held for {@code hold} ticks in a row
 * @param within the latest tick of the wait at which they may begin to hold; 0 means at once
 */
record TimelineStep(
        Optional<Integer> at,
        int after,
        Optional<Batch.Item> action,
        List<Condition> when,
        List<Condition> until,
        int within,
        int hold) {

    private static final Set<String> CLOCK = Set.of("freeze", "unfreeze");

    static TimelineStep of(Condition.Reader conditions, Args args, Function<Args, Batch.Item> validate) {
        refuseTogether(args, "at", "after");
        refuseTogether(args, "op", "until");
        refuseWithout(args, "op", "args", "when", "label");
        refuseWithout(args, "until", "within", "hold");
        if (args.has("until") && args.objects("until").isEmpty()) {
            throw Refusal.badArgument("until is empty.", "Give it at least one condition.");
        }
        if (args.optional("op", Args::string).filter(CLOCK::contains).isPresent()) {
            throw Refusal.badArgument("A timeline runs the clock itself.", "Leave out " + args.string("op") + ".");
        }
        return new TimelineStep(
                args.optional("at", Args::count),
                args.optional("after", Args::count).orElse(0),
                args.optional("op", (step, _) -> validate.apply(step)),
                conditions.listed(args, "when"),
                conditions.listed(args, "until"),
                args.optional("within", Args::count).orElse(0),
                args.optional("hold", Args::count).orElse(1));
    }

    /** Returns the tick at which this step begins, if the one before it ends at {@code tick}. */
    int start(int tick) {
        int start = at.orElse(tick + after);
        if (start < tick) {
            throw Refusal.badArgument(
                    "It is due at tick " + start + ", but the step before it ends at tick " + tick + ".",
                    "Put the steps in order of time, or use after in place of at.");
        }
        return start;
    }

    private static void refuseTogether(Args args, String one, String other) {
        if (args.has(one) && args.has(other)) {
            throw Refusal.badArgument("It has both " + one + " and " + other + ".", "Make two steps of it.");
        }
    }

    private static void refuseWithout(Args args, String needed, String... names) {
        for (String name : names) {
            if (args.has(name) && !args.has(needed)) {
                throw Refusal.badArgument(name + " means nothing without " + needed + ".", "Add " + needed + ".");
            }
        }
    }
}
