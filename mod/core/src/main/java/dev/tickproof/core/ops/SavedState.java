package dev.tickproof.core.ops;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import dev.tickproof.core.audit.Phase;
import dev.tickproof.core.player.Operator;
import dev.tickproof.core.state.Grant;
import dev.tickproof.core.state.StoredJson;
import dev.tickproof.core.watch.Watch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code tickproof/state.json}: what a run needs in order to go on after a restart. */
record SavedState(
        Phase phase,
        String run,
        Watch watch,
        List<Operator> operators,
        List<Grant> tokens,
        Map<String, Long> callsMade) {

    static void save(Session session) throws IOException {
        StoredJson.write(
                path(session),
                new SavedState(
                        session.log().phase(),
                        session.runs().id().orElse(null),
                        session.recorder().watch().orElse(null),
                        session.players().operators(),
                        session.tokens().granted(),
                        session.tokens().callsMade()));
    }

    /** Like {@link #save}, for use inside a call: a failure is unchecked, and becomes the call's refusal. */
    static void update(Session session) {
        try {
            save(session);
        } catch (IOException e) {
            throw new UncheckedIOException("The change was made, but will not outlast a restart", e);
        }
    }

    static void restore(Session session) throws IOException {
        Path path = path(session);
        if (Files.exists(path)) {
            JsonObject stored = StoredJson.read(path);
            try {
                StoredJson.GSON.fromJson(stored, SavedState.class).applyTo(session);
            } catch (JsonParseException | NullPointerException e) {
                throw new IOException(path + " is damaged. Delete it, then set the lab up again.", e);
            }
        }
    }

    private void applyTo(Session session) {
        session.log().setPhase(Objects.requireNonNull(phase));
        session.runs().resume(run);
        operators.forEach(session.players()::put);
        tokens.forEach(grant -> session.tokens().grant(grant, callsMade.getOrDefault(grant.name(), 0L)));
        if (watch != null) {
            session.game()
                    .world(watch.dimension())
                    .ifPresent(world -> session.recorder().watch(world, watch));
        }
    }

    private static Path path(Session session) {
        return session.folder().resolve("state.json");
    }
}
