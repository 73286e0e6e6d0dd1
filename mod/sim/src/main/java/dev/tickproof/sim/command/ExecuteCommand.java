package dev.tickproof.sim.command;

import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.entity.Entity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * {@code execute}: each step turns a source into any number of sources, and the command runs for each that remains. As
 * in the game, failures are silent after a step that forks, such as {@code as}, {@code at} or {@code if}.
 */
final class ExecuteCommand implements Action {
    private static final int MAX_STEPS = 64;

    private final List<Step> steps;
    private final Action command;

    private record Step(Function<CommandSourceStack, List<CommandSourceStack>> expand, boolean forks) {}

    private ExecuteCommand(List<Step> steps, Action command) {
        this.steps = steps;
        this.command = command;
    }

    /** {@code run execute} only continues the chain, so parsing never goes deeper than one command. */
    static Action parse(CommandReader reader, Function<CommandReader, Action> commands) {
        List<Step> steps = new ArrayList<>();
        while (steps.size() <= MAX_STEPS) {
            reader.refuse("execute", "anchored", "facing", "on", "summon");
            String word = reader.next().word();
            if (word.equals("if") || word.equals("unless")) {
                Condition condition = Condition.parse(reader);
                if (!reader.hasNext()) {
                    return new ExecuteCommand(steps, condition.report(word.equals("if")));
                }
                steps.add(filter(condition, word.equals("if")));
            } else if (!word.equals("run")) {
                steps.add(parseStep(word, reader));
            } else if (!reader.accept("execute")) {
                return new ExecuteCommand(steps, commands.apply(reader.next()));
            }
        }
        throw CommandReader.notModelled("more than " + MAX_STEPS + " steps in one 'execute'");
    }

    private static Step parseStep(String word, CommandReader reader) {
        return switch (word) {
            case "as" -> forEach(EntityArgument.many(reader.next()), CommandSourceStack::as);
            case "at" -> forEach(EntityArgument.many(reader.next()), CommandSourceStack::at);
            case "positioned" -> positioned(reader);
            case "rotated" -> rotated(reader);
            case "align" -> aligned(reader);
            case "store" -> only(ExecuteStore.parse(reader));
            case "in" -> inDimension(StringArguments.id(reader.next()));
            default -> throw reader.incorrect(word);
        };
    }

    private static Step filter(Condition condition, boolean expected) {
        return new Step(source -> condition.holds(source) == expected ? List.of(source) : List.of(), true);
    }

    private static Step forEach(
            EntityArgument targets, BiFunction<CommandSourceStack, Entity, CommandSourceStack> derive) {
        return new Step(
                source -> targets.find(source).stream()
                        .map(entity -> derive.apply(source, entity))
                        .toList(),
                true);
    }

    private static Step positioned(CommandReader reader) {
        reader.refuse("execute positioned", "over");
        if (reader.accept("as")) {
            return forEach(
                    EntityArgument.many(reader.next()), (source, entity) -> source.positioned(entity.position()));
        }
        WorldCoordinates position = WorldCoordinates.ofPoint(reader.next());
        return only(source -> source.positioned(position.point(source)));
    }

    private static Step rotated(CommandReader reader) {
        if (reader.accept("as")) {
            return forEach(
                    EntityArgument.many(reader.next()), (source, other) -> source.rotated(other.yaw(), other.pitch()));
        }
        WorldCoordinate yaw = WorldCoordinate.exact(reader.next());
        WorldCoordinate pitch = WorldCoordinate.exact(reader.next());
        return only(source -> source.rotated((float) yaw.from(source.yaw()), (float) pitch.from(source.pitch())));
    }

    private static Step aligned(CommandReader reader) {
        String axes = reader.next().word();
        if (!axes.matches("[xyz]+") || axes.chars().distinct().count() < axes.length()) {
            throw reader.error("Invalid swizzle, expected combination of 'x', 'y' and 'z'");
        }
        return only(source -> {
            Vec3 at = source.position();
            return source.positioned(new Vec3(
                    axes.contains("x") ? Math.floor(at.x()) : at.x(),
                    axes.contains("y") ? Math.floor(at.y()) : at.y(),
                    axes.contains("z") ? Math.floor(at.z()) : at.z()));
        });
    }

    private static Step only(UnaryOperator<CommandSourceStack> derive) {
        return new Step(source -> List.of(derive.apply(source)), false);
    }

    private static Step inDimension(String dimension) {
        return new Step(
                source -> {
                    if (!source.level().dimension().equals(dimension)) {
                        throw CommandReader.notModelled("the dimension '" + dimension + "'");
                    }
                    return List.of(source);
                },
                false);
    }

    @Override
    public int run(CommandSourceStack source) {
        List<CommandSourceStack> sources = List.of(source);
        boolean forked = false;
        for (Step step : steps) {
            forked |= step.forks();
            sources = forked ? expand(step, sources) : step.expand().apply(sources.getFirst());
        }
        if (!forked) {
            return sources.getFirst().perform(command);
        }
        List<Integer> results = new ArrayList<>();
        sources.forEach(branch -> ignoreFailure(() -> results.add(branch.perform(command))));
        return results.stream().reduce(Integer::sum).orElseThrow(CommandException::new);
    }

    private static List<CommandSourceStack> expand(Step step, List<CommandSourceStack> sources) {
        List<CommandSourceStack> expanded = new ArrayList<>();
        for (CommandSourceStack source : sources) {
            ignoreFailure(() -> expanded.addAll(step.expand().apply(source)));
            int limit = source.level().gameRules().number("max_command_forks");
            if (expanded.size() > limit) {
                throw new CommandException("Maximum number of contexts (" + limit + ") reached");
            }
        }
        return expanded;
    }

    private static void ignoreFailure(Runnable branch) {
        try {
            branch.run();
        } catch (CommandException _) {
            // The branch ends there, and the others go on.
        }
    }
}
