package dev.tickproof.core.state;

import dev.tickproof.core.json.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The valid tokens and their call counts. Only {@link #byHash} may be called off the server thread. */
public final class Tokens {
    /** Keyed by hash, so that the time a lookup takes reveals nothing about a token. */
    private final Map<String, Grant> byHash = new ConcurrentHashMap<>();

    private final Map<String, Long> callsMade = new HashMap<>();

    /** Reads the evaluator's token from its file, which is created if it is missing. */
    public Tokens(Path evaluatorFile, List<String> allOperations) throws IOException {
        if (!Files.exists(evaluatorFile)) {
            AtomicFiles.writePrivate(evaluatorFile, Secrets.newToken() + "\n");
        }
        String token = Files.readString(evaluatorFile).strip();
        if (!Secrets.isToken(token)) {
            throw new IOException(evaluatorFile + " holds no Tickproof token. Delete it to have a new one made.");
        }
        grant(new Grant(Grant.EVALUATOR, Sha256.hex(token), allOperations, Grant.UNLIMITED, null, null), 0);
    }

    public Optional<Grant> byHash(String sha256) {
        return Optional.ofNullable(byHash.get(sha256));
    }

    public void grant(Grant grant, long callsAlreadyMade) {
        revoke(grant.name());
        byHash.put(grant.sha256(), grant);
        callsMade.put(grant.name(), callsAlreadyMade);
    }

    public boolean revoke(String name) {
        callsMade.remove(name);
        return byHash.values().removeIf(grant -> grant.name().equals(name));
    }

    /** Returns every grant but the evaluator's. */
    public List<Grant> granted() {
        return byHash.values().stream()
                .filter(grant -> !grant.isEvaluator())
                .sorted(Comparator.comparing(Grant::name))
                .toList();
    }

    public Map<String, Long> callsMade() {
        return Map.copyOf(callsMade);
    }

    /** Raises the number of calls that a token has left. */
    public void allowMore(Grant grant, int calls) {
        if (grant.maxCalls() != Grant.UNLIMITED) {
            callsMade.merge(grant.name(), (long) -calls, Long::sum);
        }
    }

    /** Counts calls against the token's limit. Returns false, and counts none, if they would exceed it. */
    public boolean countCalls(Grant grant, int calls) {
        long made = callsMade.getOrDefault(grant.name(), 0L);
        boolean within = calls <= grant.maxCalls() - made;
        if (within) {
            callsMade.put(grant.name(), made + calls);
        }
        return within;
    }
}
