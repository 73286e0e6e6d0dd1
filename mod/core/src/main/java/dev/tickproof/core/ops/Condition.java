package dev.tickproof.core.ops;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Refusal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A test of one cell in a timeline: its block matches one of some patterns, or none of them. */
final class Condition {
    /** A block's id, and those of its properties that matter, each as {@code name=value}. */
    private record Pattern(String id, Set<String> properties) {
        static Pattern of(String state) {
            String[] parts = state.replaceAll("\\s", "").split("[\\[,\\]]");
            return new Pattern(parts[0], Set.copyOf(Arrays.asList(parts).subList(1, parts.length)));
        }

        /** The game spells the state in full, which also refuses a wrong name. Only what was given is kept. */
        static Pattern resolved(World world, String text) {
            Pattern full = of(world.resolveBlockState(text));
            Set<String> given =
                    of(text).properties.stream().map(Pattern::nameOf).collect(Collectors.toSet());
            return new Pattern(
                    full.id,
                    full.properties.stream()
                            .filter(property -> given.contains(nameOf(property)))
                            .collect(Collectors.toSet()));
        }

        boolean matches(Pattern state) {
            return id.equals(state.id) && state.properties.containsAll(properties);
        }

        private static String nameOf(String property) {
            return property.split("=")[0];
        }
    }

    /** Reads the conditions of one script. It resolves each state once, since a script repeats them many times. */
    static final class Reader {
        private final World world;
        private final Map<String, Pattern> resolved = new HashMap<>();

        Reader(World world) {
            this.world = world;
        }

        /** Reads the list of conditions of this name, which may be absent. */
        List<Condition> listed(Args args, String name) {
            return args.optional(name, Args::objects).orElse(List.of()).stream()
                    .map(each -> new Condition(world, each, this::pattern))
                    .toList();
        }

        private Pattern pattern(String text) {
            return resolved.computeIfAbsent(text, _ -> Pattern.resolved(world, text));
        }
    }

    private final World world;
    private final BlockPos pos;
    private final List<Pattern> patterns;
    private final boolean negated;
    private final boolean needsTrigger;
    private String state = "";
    private boolean matches;

    private Condition(World world, Args args, Function<String, Pattern> resolve) {
        this.world = world;
        pos = args.pos("pos");
        Places.requireLoaded(world, pos.chunk());
        patterns = args.strings("is").stream().map(resolve).toList();
        if (patterns.isEmpty()) {
            throw Refusal.badArgument("A condition names no block.", "Give `is` at least one block state.");
        }
        negated = args.flag("not");
        needsTrigger = args.flag("triggered");
    }

    boolean holds() {
        String now = world.blockState(pos);
        if (!now.equals(state)) {
            Pattern found = Pattern.of(now);
            state = now;
            matches = patterns.stream().anyMatch(pattern -> pattern.matches(found));
        }
        return negated != (matches && (!needsTrigger || world.isTestBlockTriggered(pos)));
    }

    /** The cell, and the state that {@link #holds} last saw there. */
    JsonObject lastSeen() {
        return Json.object("pos", pos, "state", state);
    }
}
