package dev.tickproof.sim.command;

import dev.tickproof.sim.entity.Entity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * {@code execute}: a chain of steps, each of which turns a source into any number of sources, and then a command for
 * each that is left. Once a step has forked, as a condition also does, the game keeps quiet about failures.
 */
final class ExecuteCommand implements Action {
    private static final int MAX_STEPS = 64;
    private static final int MAX_SOURCES = 65_536;

    private final List<Step> steps;
    private final Action command;

    private record Step(Function<Source, List<Source>> expand, boolean forks) {}

    private ExecuteCommand(List<Step> steps, Action command) {
        this.steps = steps;
        this.command = command;
    }

    /** {@code run execute} only continues the chain, so parsing never goes deeper than one command. */
    static Action parse(CommandReader reader, Function<CommandReader, Action> commands) {
        List<Step> steps = new ArrayList<>();
        while (steps.size() <= MAX_STEPS) {
            reader.refuse("execute", "align", "anchored", "facing", "on", "rotated", "store", "summon");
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
            case "as" -> forEach(Targets.many(reader.next()), Source::as);
            case "at" -> forEach(Targets.many(reader.next()), Source::at);
            case "positioned" -> positioned(reader);
            case "in" -> inDimension(Texts.id(reader.next()));
            default -> throw reader.incorrect(word);
        };
    }

    private static Step filter(Condition condition, boolean expected) {
        return new Step(source -> condition.holds(source) == expected ? List.of(source) : List.of(), true);
    }

    private static Step forEach(Targets targets, BiFunction<Source, Entity, Source> derive) {
        return new Step(
                source -> targets.find(source).stream()
                        .map(entity -> derive.apply(source, entity))
                        .toList(),
                true);
    }

    private static Step positioned(CommandReader reader) {
        reader.refuse("execute positioned", "over");
        if (reader.accept("as")) {
            return forEach(Targets.many(reader.next()), (source, entity) -> source.positioned(entity.position()));
        }
        Position position = Position.ofPoint(reader.next());
        return new Step(source -> List.of(source.positioned(position.point(source))), false);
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
    public int run(Source source) {
        List<Source> sources = List.of(source);
        for (Step step : steps) {
            sources = expand(step, sources);
        }
        if (steps.stream().noneMatch(Step::forks)) {
            return command.run(sources.getFirst());
        }
        List<Integer> results = new ArrayList<>();
        sources.forEach(branch -> quietly(() -> results.add(command.run(branch))));
        return results.stream().reduce(Integer::sum).orElseThrow(CommandException::new);
    }

    private static List<Source> expand(Step step, List<Source> sources) {
        List<Source> expanded = new ArrayList<>();
        for (Source source : sources) {
            quietly(() -> expanded.addAll(step.expand().apply(source)));
            if (expanded.size() > MAX_SOURCES) {
                throw new CommandException("Maximum number of contexts (" + MAX_SOURCES + ") reached");
            }
        }
        return expanded;
    }

    private static void quietly(Runnable branch) {
        try {
            branch.run();
        } catch (CommandException _) {
            // The branch ends there, and the others go on.
        }
    }
}
