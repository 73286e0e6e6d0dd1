package dev.tickproof.core.player;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.LogFolder;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.support.EmptyGame;
import java.nio.file.Path;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ChatTest {
    private static final Actor SENDER =
            new Actor("Sender", new UUID(1, 2), "minecraft:overworld", Vec3.ZERO, Vec3.ZERO, 0, 0);

    private final AuditLog unopened = new AuditLog(new LogFolder(Path.of("unused")), "empty", () -> 0);
    private Instant now = Instant.EPOCH;
    private final Chat chat = new Chat(new Players(new EmptyGame()), new Causes(unopened, () -> 0), () -> 0, () -> now);

    @Test
    void aContextExpiresWithAge() {
        long id = chat.add(SENDER, "here", Chat.Taken.RECEIPT);
        now = now.plus(Chat.CONTEXT_LIFE);
        assertThat(status(id)).isEqualTo("ok");
        now = now.plusSeconds(1);
        assertThat(status(id)).isEqualTo("expired");
        assertThat(status(id + 1)).isEqualTo("not_found");
    }

    @Test
    void droppedMessagesAreReportedAsAGap() {
        for (int i = 0; i <= Chat.KEPT; i++) {
            chat.add(SENDER, "again", Chat.Taken.BROADCAST);
        }
        assertThat(status(1)).isEqualTo("expired");
        assertThat(chat.after(0).get("gap").getAsBoolean()).isTrue();
        assertThat(chat.after(1).get("gap").getAsBoolean()).isFalse();
    }

    private String status(long id) {
        return chat.context(id).get("status").getAsString();
    }
}
