package dev.tickproof.core.ops;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.tickproof.core.audit.Event;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The {@code timeline} operation: a script of actions and waits, run over many ticks in one call. */
final class Timeline implements Job {
    private static final int MAX_TICKS = 100_000;

    private final Session session;
    private final Batch batch;
    private final Call call;
    private final List<TimelineStep> steps = new ArrayList<>();
    private final List<Condition> stop;
    private final Optional<Integer> lastTick;
    private final CellHistory history;
    private final Consumer<Event> listener;
    private final Step clock;
    private final JsonArray results = new JsonArray();
    private long resultChars;
    private boolean begun;
    private int tick;

    /** The tick at which the step before the current one ended. */
    private int previousEnd;

    /** For how many ticks in a row the current wait's conditions have held. */
    private int held;

    Timeline(Session session, Batch batch, Call call) {
        this.session = session;
        this.batch = batch;
        this.call = call;
        Args args = call.args();
        requireScope(args);
        World world = Places.world(session, args);
        lastTick = args.optional("ticks", Args::count);
        Condition.Reader conditions = new Condition.Reader(world);
        readSteps(conditions, args.objects("steps"));
        stop = conditions.listed(args, "stop");
        history = new CellHistory(world, args.optional("cells", Args::objects).orElse(List.of()));
        listener = history::onEvent;
        clock = new Step(session, call.grant(), lastTick.orElse(MAX_TICKS), "");
        session.log().addListener(listener);
    }

    @Override
    public Optional<JsonObject> advance(boolean ran) {
        if (ran) {
            tick++;
            clock.advance(true);
        }
        Optional<JsonObject> end = ran || !begun ? afterTick() : Optional.empty();
        begun = true;
        if (end.isEmpty() && !ran) {
            clock.advance(false);
        }
        return end;
    }

    @Override
    public void release() {
        session.log().removeListener(listener);
        clock.release();
    }

    /** A timeline gives a token nothing that it could not do call by call. */
    private void requireScope(Args args) {
        Operations.requireAllowed(call.grant(), "step");
        if (args.has("cells")
                || args.has("stop")
                || args.objects("steps").stream().anyMatch(step -> step.has("until") || step.has("when"))) {
            Operations.requireAllowed(call.grant(), "blocks");
        }
    }

    private void readSteps(Condition.Reader conditions, List<Args> listed) {
        int earliest = 0;
        for (Args entry : listed) {
            int previous = earliest;
            TimelineStep step =
                    asStep(steps.size(), () -> TimelineStep.of(conditions, entry, it -> batch.validate(it, call)));
            earliest = asStep(steps.size(), () -> step.start(previous));
            steps.add(step);
        }
        if (earliest > lastTick.orElse(MAX_TICKS)) {
            throw Refusal.badArgument(
                    "The last step is due at tick " + earliest + ", after the timeline's end.",
                    "Raise ticks, which may be " + MAX_TICKS + ", or split the timeline.");
        }
    }

    private Optional<JsonObject> afterTick() {
        history.read(tick, null);
        List<Condition> unmet = runDueSteps();
        if (!unmet.isEmpty()) {
            return Optional.of(summary("unmet", unmet.stream()));
        }
        if (stop.stream().anyMatch(Condition::holds)) {
            return Optional.of(summary("condition", stop.stream().filter(Condition::holds)));
        }
        boolean done = results.size() == steps.size();
        if (tick == lastTick.orElse(MAX_TICKS) || (done && lastTick.isEmpty())) {
            return Optional.of(summary(done ? "end" : "ticks", Stream.empty()));
        }
        return Optional.empty();
    }

    /** Runs steps until one needs another tick. Returns the conditions that a wait gave up on, if it did. */
    private List<Condition> runDueSteps() {
        long deadline = Batch.deadline();
        while (results.size() < steps.size()) {
            TimelineStep step = steps.get(results.size());
            int waited = tick - asStep(results.size(), () -> step.start(previousEnd));
            // A wait with time to spare first looks after a tick, so that it never sees the world half updated.
            if (waited < Math.min(step.within(), 1)) {
                break;
            }
            if (step.until().isEmpty()) {
                finishStep(asStep(results.size(), () -> act(step, deadline)));
                continue;
            }
            List<Condition> failing =
                    step.until().stream().filter(each -> !each.holds()).toList();
            held = failing.isEmpty() ? held + 1 : 0;
            if (held < step.hold()) {
                return waited >= step.within() ? failing : List.of();
            }
            finishStep(Json.object("reached", waited - held + 1));
        }
        return List.of();
    }

    private JsonObject act(TimelineStep step, long deadline) {
        if (step.action().isEmpty() || !step.when().stream().allMatch(Condition::holds)) {
            return new JsonObject();
        }
        Batch.requireWithinBounds(resultChars, deadline);
        JsonObject result = batch.runItem(step.action().get(), results.size(), call);
        resultChars += Json.roughLength(result);
        history.read(tick, results.size());
        return result;
    }

    private void finishStep(JsonObject result) {
        results.add(Json.extend(result, "tick", tick));
        previousEnd = tick;
        held = 0;
    }

    private JsonObject summary(String stopped, Stream<Condition> deciding) {
        return Json.extend(
                clock.summary(stopped),
                "results",
                results,
                "history",
                history.toJson(),
                "found",
                deciding.map(Condition::lastSeen).toList());
    }

    private <T> T asStep(int index, Supplier<T> body) {
        return Batch.asItem("steps", index, results, body);
    }
}
