package dev.tickproof.core.state;

import dev.tickproof.core.schema.AnswerForm;
import java.util.List;

/**
 * What a token may do. Only the token's hash is kept. {@code answerForm} is null if any answer will do, and {@code plot}
 * if it may act anywhere.
 */
public record Grant(
        String name, String sha256, List<String> operations, long maxCalls, AnswerForm answerForm, Plot plot) {
    public static final String EVALUATOR = "evaluator";
    public static final long UNLIMITED = Long.MAX_VALUE;

    public boolean isEvaluator() {
        return EVALUATOR.equals(name);
    }

    public boolean allows(String operation) {
        return operations.contains(operation);
    }
}
