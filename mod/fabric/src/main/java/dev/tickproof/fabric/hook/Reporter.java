package dev.tickproof.fabric.hook;

import dev.tickproof.core.game.Hooks;
import dev.tickproof.fabric.game.FabricGame;
import java.util.function.BiConsumer;

/**
 * The guard around every hook. It reports only while core runs and only from the server thread, and turns a throw into
 * {@link Hooks#hookFailed}.
 */
public final class Reporter {
    /** Other threads may see a stale value, which does no harm: they never report. */
    private static Reporter attached;

    private final FabricGame game;
    private final Hooks hooks;
    private final Scope scope;

    private Reporter(FabricGame game, Hooks hooks) {
        this.game = game;
        this.hooks = hooks;
        this.scope = () -> guard("leave", (_, core) -> core.leave());
    }

    public static void attach(FabricGame game, Hooks hooks) {
        attached = new Reporter(game, hooks);
    }

    public static void detach() {
        if (attached != null) {
            // The server drains its queue while it stops, and core's tasks must not run after core has closed.
            attached.game.tasks().hold();
            attached = null;
        }
    }

    /** Calls a hook if core is running on this thread, and returns whether it ran without throwing. */
    static boolean report(String hook, BiConsumer<FabricGame, Hooks> report) {
        Reporter reporter = attached;
        return reporter != null && reporter.game.onServerThread() && reporter.guard(hook, report);
    }

    /**
     * Like {@link #report}, for an {@code enter} hook. Returns the scope to close, which does nothing if none was
     * opened.
     */
    static Scope enter(String hook, BiConsumer<FabricGame, Hooks> report) {
        return report(hook, report) ? attached.scope : Scope.NONE;
    }

    private boolean guard(String hook, BiConsumer<FabricGame, Hooks> report) {
        try {
            report.accept(game, hooks);
            return true;
        } catch (RuntimeException | LinkageError error) {
            hooks.hookFailed(hook, error);
            return false;
        }
    }
}
