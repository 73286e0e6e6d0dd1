package dev.tickproof.core.probes;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.Event;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.Sha256;
import dev.tickproof.core.ops.Call;
import dev.tickproof.core.ops.Operations;
import dev.tickproof.core.ops.Places;
import dev.tickproof.core.ops.Session;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.state.Secrets;
import dev.tickproof.core.watchdog.Activity;
import dev.tickproof.probe.Probe;
import java.lang.reflect.InvocationTargetException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** Runs users' probes, and audits each load, what it read of the world, each observation and each read of those. */
public final class Probes {
    private static final int MAX_RUNNING = 16;

    private final Session session;
    private final Map<String, LoadedProbe> probes = new LinkedHashMap<>();
    private final Observations observations = new Observations();
    private UUID lastRemoved;
    private int lastRemovedId;

    public Probes(Session session) {
        this.session = session;
        session.log().addListener(this::onEvent);
    }

    public void addTo(Operations operations) {
        operations.add("probe.load", this::load);
        operations.add("probe.unload", this::unload);
        operations.add("probe.read", this::read);
        operations.add("probe.list", _ -> Json.object("probes", describeAll()));
    }

    public void tickRan() {
        for (LoadedProbe loaded : probes.values()) {
            invoke(loaded, "onTick", context -> loaded.probe.onTick(context, context));
        }
    }

    /** Tells probes of a removal once, although the real game can report it twice in a row. */
    public void entityRemoving(GameEntity entity, String reason) {
        if (entity.id() == lastRemovedId && entity.uuid().equals(lastRemoved)) {
            return;
        }
        lastRemovedId = entity.id();
        lastRemoved = entity.uuid();
        for (LoadedProbe loaded : probes.values()) {
            if (loaded.world == entity.world()) {
                invoke(loaded, "onRemove", context -> loaded.probe.onRemove(context.removed(entity), reason, context));
            }
        }
    }

    /**
     * Loads a probe in place of any with its name. If the new one cannot be instantiated, the old one keeps running.
     */
    private JsonObject load(Call call) {
        String name = checkedName(call.args());
        World world = Places.world(session, call.args());
        byte[] jar = decode(call.args().string("jar"));
        ProbeJar classes = new ProbeJar(jar);
        Activity constructing = Activity.probe(call.link().seq(), name, "its constructor");
        Probe probe = session.watchdog().during(constructing, () -> instantiate(classes));
        LoadedProbe replaced = probes.get(name);
        if (replaced != null) {
            stop(replaced, "replaced", call.link());
        }
        String sha256 = Sha256.hex(jar);
        JsonObject about = Json.object(
                "name", name, "sha256", sha256, "class", probe.getClass().getName(), "can_exit", classes.canExit());
        Link load = session.causes().logged(EventType.PROBE_LOAD, call.link(), about);
        Reads reads = new Reads(world, session.recorder()::watch);
        LoadedProbe loaded = new LoadedProbe(name, sha256, world, probe, load, reads);
        probes.put(name, loaded);
        invoke(loaded, "onLoad", context -> probe.onLoad(context, context));
        if (loaded.error != null) {
            throw failure("The probe threw in onLoad, and is unloaded: " + loaded.error);
        }
        return loaded.toJson();
    }

    private JsonObject unload(Call call) {
        LoadedProbe loaded = named(call.args().string("name"));
        stop(loaded, "call", call.link());
        return loaded.toJson();
    }

    private JsonObject read(Call call) {
        Args args = call.args();
        Observations.Page page = observations.read(
                args.optional("name", Args::string).map(name -> named(name).name),
                args.whole("after"),
                args.count("limit"),
                args.count("max_chars"));
        session.causes().note(EventType.PROBE_READ, call.link(), Json.object("indexes", page.indexes()));
        return Json.object(
                "observations", page.observations(),
                "next", page.next(),
                "more", page.more(),
                "gap", page.gap(),
                "probes", describeAll());
    }

    private void onEvent(Event event) {
        for (LoadedProbe loaded : probes.values()) {
            if (loaded.probe != null) {
                loaded.reads.onEvent(event);
            }
        }
    }

    private void invoke(LoadedProbe loaded, String method, Consumer<ProbeContext> callback) {
        if (loaded.probe == null) {
            return;
        }
        ProbeEvents events = new ProbeEvents(loaded, observations);
        Activity activity = Activity.probe(loaded.load.seq(), loaded.name, method);
        loaded.error = session.watchdog().during(activity, () -> errorOf(callback, loaded, events));
        events.log(session.causes());
        if (loaded.error != null) {
            stop(loaded, "error", loaded.load);
        }
    }

    /** Runs a probe's code, and describes what it threw, or returns null. */
    private String errorOf(Consumer<ProbeContext> callback, LoadedProbe loaded, ProbeEvents events) {
        try (ProbeContext context = new ProbeContext(session.game(), loaded.world, loaded.reads, events::observe)) {
            callback.accept(context);
            return null;
        } catch (Throwable thrown) { // Errors too: a probe's endless recursion is no reason to lose the server.
            if (thrown instanceof OutOfMemoryError) {
                session.watchdog().crashed(thrown);
            }
            return describe(thrown);
        } finally {
            Thread.interrupted(); // Left set, the flag would end the server's loop.
        }
    }

    private void stop(LoadedProbe loaded, String reason, Link cause) {
        if (loaded.probe != null) {
            loaded.probe = null;
            JsonObject about = Json.object("name", loaded.name, "reason", reason, "error", loaded.error);
            session.causes().note(EventType.PROBE_UNLOAD, cause, about);
        }
    }

    private List<JsonObject> describeAll() {
        return probes.values().stream().map(LoadedProbe::toJson).toList();
    }

    private LoadedProbe named(String name) {
        LoadedProbe loaded = probes.get(name);
        if (loaded == null) {
            throw new Refusal(
                    Refusal.Code.NOT_FOUND,
                    "No probe of that name has been loaded since the server started.",
                    probes.isEmpty() ? "Load one." : "Name one of " + String.join(", ", probes.keySet()) + ".");
        }
        return loaded;
    }

    private String checkedName(Args args) {
        String name = args.string("name");
        if (!name.matches("[\\w.-]+")) {
            throw Refusal.badArgument("name is no probe name.", "Use letters, digits, dots, dashes and underscores.");
        }
        if (probes.values().stream()
                        .filter(each -> each.probe != null && !each.name.equals(name))
                        .count()
                >= MAX_RUNNING) {
            throw Refusal.badArgument(MAX_RUNNING + " probes are running already.", "Unload one first.");
        }
        return name;
    }

    private static byte[] decode(String base64) {
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw Refusal.badArgument("jar is not base64.", "Pass the jar's bytes in base64, with no line breaks.");
        }
    }

    private static Probe instantiate(ProbeJar jar) {
        try {
            return jar.probeClass().getConstructor().newInstance();
        } catch (NoSuchMethodException | IllegalAccessException e) {
            throw failure("The probe needs to be a public class with a public constructor that takes no arguments.");
        } catch (InvocationTargetException e) {
            throw failure("The probe's constructor threw: " + describe(e.getCause()));
        } catch (ReflectiveOperationException | LinkageError | SecurityException e) {
            throw failure("The probe cannot be loaded: " + describe(e.getCause() == null ? e : e.getCause()));
        }
    }

    private static Refusal failure(String cause) {
        return new Refusal(Refusal.Code.PROBE_FAILED, cause, "Correct the probe and load it again.");
    }

    /** Describes an error, with the innermost line of the probe's own code on its stack. */
    private static String describe(Throwable thrown) {
        try {
            String place = ProbeJar.lineIn(thrown.getStackTrace())
                    .map(line -> " (" + line + ")")
                    .orElse("");
            return Secrets.blank(thrown + place);
        } catch (RuntimeException | StackOverflowError _) { // The error's own methods may be the probe's code.
            return thrown.getClass().getName();
        }
    }
}
