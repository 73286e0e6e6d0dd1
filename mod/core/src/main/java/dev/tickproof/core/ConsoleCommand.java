package dev.tickproof.core;

import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.audit.Phase;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.Game;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.ops.Session;
import dev.tickproof.core.rpc.RconTransport;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** {@code /tickproof}: three subcommands for people, and two that carry calls over RCON. */
final class ConsoleCommand {
    private static final String USAGE = "Use: tickproof status | tickproof phase NAME | tickproof mark TEXT";

    private final Session session;
    private final RconTransport rcon;
    private final String address;

    ConsoleCommand(Session session, RconTransport rcon, String address) {
        this.session = session;
        this.rcon = rcon;
        this.address = address;
    }

    CommandOutcome run(String arguments) {
        String[] words = arguments.strip().split(" +", 2);
        String rest = words.length > 1 ? words[1] : "";
        return switch (words[0]) {
            case "put", "get" -> success(rcon.handle(arguments.strip()));
            case "status" -> success(status());
            case "phase" -> phase(rest);
            case "mark" -> rest.isEmpty() ? failure(USAGE) : mark(rest);
            default -> failure(USAGE);
        };
    }

    private String status() {
        Game game = session.game();
        return "Tickproof " + session.catalog().version() + " on " + game.engine() + " listens on " + address
                + ". Audit: " + Json.name(session.log().status()) + ", at event "
                + session.log().seq()
                + ". Phase: " + session.log().phase().wireName()
                + ". Run: " + session.runs().id().orElse("none")
                + ". Capabilities: "
                + game.capabilities().stream().sorted().map(Json::name).toList() + ".";
    }

    private CommandOutcome phase(String name) {
        EnumSet<Phase> phases = EnumSet.complementOf(EnumSet.of(Phase.END));
        Optional<Phase> phase =
                phases.stream().filter(each -> each.wireName().equals(name)).findFirst();
        if (phase.isEmpty()) {
            return failure(
                    "The phases are " + phases.stream().map(Phase::wireName).toList() + ".");
        }
        // Deferred, because taking a keyframe runs a command, and the game would queue that behind this one.
        Link command = session.causes().current();
        session.game()
                .execute(() -> session.guard().run("phase", () -> session.runs().changePhase(phase.get(), command)));
        return success("The phase is now " + name + ".");
    }

    private CommandOutcome mark(String label) {
        long seq = session.causes().note(EventType.MARK, session.causes().current(), Json.object("label", label));
        return success("Marked at event " + seq + ".");
    }

    private static CommandOutcome success(String message) {
        return new CommandOutcome(List.of(message), true, 1);
    }

    private static CommandOutcome failure(String message) {
        return new CommandOutcome(List.of(message), false, 0);
    }
}
