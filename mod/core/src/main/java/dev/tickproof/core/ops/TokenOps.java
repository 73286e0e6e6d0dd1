package dev.tickproof.core.ops;

import com.google.gson.JsonObject;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.AnswerForm;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Operation;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.state.Grant;
import dev.tickproof.core.state.Plot;
import java.util.List;
import java.util.Locale;

/** The operations that grant and revoke tokens, and count their tries. */
final class TokenOps {
    private final Session session;

    TokenOps(Session session) {
        this.session = session;
    }

    void addTo(Operations operations) {
        operations.add("token.grant", call -> grant(call.args()));
        operations.add("token.revoke", call -> revoke(call.args()));
        operations.add("build.try", call -> countTry(call.grant()));
    }

    private JsonObject grant(Args args) {
        String name = grantableName(args);
        String hash = args.string("sha256").toLowerCase(Locale.ROOT);
        if (!hash.matches("\\p{XDigit}{64}")) {
            throw Refusal.badArgument("sha256 is not 64 hex digits.", "Pass the token's hash, never the token.");
        }
        if (session.tokens()
                .byHash(hash)
                .filter(other -> !other.name().equals(name))
                .isPresent()) {
            throw Refusal.badArgument("That token is known by another name.", "Make a new token.");
        }
        List<Operation> scope = args.has("operations")
                ? args.strings("operations").stream()
                        .map(session.catalog()::get)
                        .toList()
                : session.catalog().all().stream().filter(Operation::agent).toList();
        List<String> names = scope.stream().map(Operation::name).toList();
        long maxCalls = args.optional("max_calls", Args::whole).orElse(Grant.UNLIMITED);
        AnswerForm form =
                args.optional("answer_form", Args::json).map(AnswerForm::parse).orElse(null);
        Plot plot = args.optional("plot", Args::object).map(TokenOps::plot).orElse(null);
        session.tokens().grant(new Grant(name, hash, names, maxCalls, form, plot), 0);
        SavedState.update(session);
        return Json.object("name", name, "operations", names);
    }

    private static Plot plot(Args args) {
        return new Plot(args.box().orElseThrow(), args.json("task"), args.count("tries"), args.count("calls_per_try"));
    }

    private JsonObject countTry(Grant grant) {
        Plot plot = grant.plot();
        if (plot == null) {
            throw new Refusal(
                    Refusal.Code.WRONG_STATE,
                    "The token " + grant.name() + " has no build task to try.",
                    "Outside an evaluation, use `tickproof judge`.");
        }
        if (grant.answerForm() != null && plot.answer() == null) {
            throw new Refusal(
                    Refusal.Code.WRONG_STATE,
                    "The pins have not been named, so this was not counted as a try.",
                    "Name them with `answer` first.");
        }
        int left = plot.countTry();
        session.tokens().allowMore(grant, plot.callsPerTry());
        SavedState.update(session);
        return Json.object("tries_left", left, "task", plot.task(), "answer", plot.answer());
    }

    private JsonObject revoke(Args args) {
        boolean revoked = session.tokens().revoke(grantableName(args));
        SavedState.update(session);
        return Json.object("revoked", revoked);
    }

    private static String grantableName(Args args) {
        String name = args.string("name");
        if (Grant.EVALUATOR.equals(name) || !name.matches("[A-Za-z0-9.-]+")) {
            throw Refusal.badArgument(
                    "A granted token cannot have that name.",
                    "Use letters, digits, dots and dashes, and not " + Grant.EVALUATOR + ".");
        }
        return name;
    }
}
